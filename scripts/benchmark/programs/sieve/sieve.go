// The sieve of Eratosthenes, for a number of limits just over a million.
package main

import (
	"fmt"
	"os"
	"strconv"
)

func countPrimes(limit int) int {
	composite := make([]bool, limit+1)
	count := 0
	for i := 2; i <= limit; i++ {
		if !composite[i] {
			count++
			for multiple := i * i; multiple <= limit; multiple += i {
				composite[multiple] = true
			}
		}
	}
	return count
}

func main() {
	rounds, _ := strconv.Atoi(os.Args[1])
	total := 0
	for round := 0; round < rounds; round++ {
		total += countPrimes(1_000_000 + 100*round)
	}
	fmt.Println(total)
}
