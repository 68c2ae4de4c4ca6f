// How often each of n words occurs, counted in a map with string keys.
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

func randomWord() string {
	word := make([]byte, 3+randomBelow(8))
	for i := range word {
		word[i] = 'a' + byte(randomBelow(26))
	}
	return string(word)
}

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	vocabulary := make([]string, 50_000)
	for i := range vocabulary {
		vocabulary[i] = randomWord()
	}
	endings := []string{"", "s", "ed", "ing"}
	counts := map[string]int{}
	for i := 0; i < n; i++ {
		stem := vocabulary[randomBelow(1+randomBelow(len(vocabulary)))]
		counts[stem+endings[randomBelow(4)]]++
	}
	checksum := 0
	for word, count := range counts {
		checksum += len(word) * count * count
	}
	fmt.Println(len(counts), checksum)
}
