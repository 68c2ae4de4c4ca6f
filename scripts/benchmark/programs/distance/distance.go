// Edit distances between pairs of random strands, each by a full dynamic-programming table.
package main

import (
	"fmt"
	"os"
	"strconv"
)

var seed = 42

func randomBelow(limit int) int {
	seed = seed * 48271 % 2147483647
	return seed % limit
}

func min(a, b int) int {
	if b < a {
		return b
	}
	return a
}

func strand(length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = "ACGT"[randomBelow(4)]
	}
	return string(text)
}

func distance(a, b string) int {
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		table[i][0] = i
	}
	for j := range table[0] {
		table[0][j] = j
	}
	for i := 1; i <= len(a); i++ {
		for j := 1; j <= len(b); j++ {
			cost := 1
			if a[i-1] == b[j-1] {
				cost = 0
			}
			gap := min(table[i-1][j], table[i][j-1]) + 1
			table[i][j] = min(gap, table[i-1][j-1]+cost)
		}
	}
	return table[len(a)][len(b)]
}

func main() {
	pairs, _ := strconv.Atoi(os.Args[1])
	total := 0
	for pair := 0; pair < pairs; pair++ {
		a := strand(400 + pair%100)
		b := strand(500 - pair%100)
		total += distance(a, b)
	}
	fmt.Println(total)
}
