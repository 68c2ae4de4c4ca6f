// A number of comma-separated reports, each built line by line, then split and added up.
package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

var seed = 42

func randomBelow(limit int) int {
	seed = seed * 48271 % 2147483647
	return seed % limit
}

func report(rows int) string {
	goods := []string{"apple", "banana", "cherry", "damson", "elderberry"}
	var text strings.Builder
	for row := 0; row < rows; row++ {
		name := goods[randomBelow(len(goods))]
		fmt.Fprintf(&text, "%d,%s,%d\n", row, name, randomBelow(100_000))
	}
	return text.String()
}

func addUp(text string) int {
	total := 0
	for _, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		fields := strings.Split(line, ",")
		row, _ := strconv.Atoi(fields[0])
		total += row
		if strings.Contains(fields[1], "err") {
			amount, _ := strconv.Atoi(fields[2])
			total += amount
		}
	}
	return total
}

func main() {
	reports, _ := strconv.Atoi(os.Args[1])
	bytes, total := 0, 0
	for i := 0; i < reports; i++ {
		text := report(10_000)
		bytes += len(text)
		total += addUp(text)
	}
	fmt.Println(bytes, total)
}
