// Pancake flips for every permutation of n items: an alternating sum, and the most.
package main

import (
	"fmt"
	"os"
	"strconv"
)

func countFlips(pile []int) int {
	flips := 0
	for pile[0] != 0 {
		for low, high := 0, pile[0]; low < high; low, high = low+1, high-1 {
			pile[low], pile[high] = pile[high], pile[low]
		}
		flips++
	}
	return flips
}

// advance steps to the next permutation, if there is one.
func advance(order, turns []int) bool {
	for i := 1; i < len(order); i++ {
		first := order[0]
		for j := 0; j < i; j++ {
			order[j] = order[j+1]
		}
		order[i] = first
		turns[i]++
		if turns[i] <= i {
			return true
		}
		turns[i] = 0
	}
	return false
}

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	order, turns, pile := make([]int, n), make([]int, n), make([]int, n)
	for i := range order {
		order[i] = i
	}
	checksum, most, sign := 0, 0, 1
	for more := true; more; more = advance(order, turns) {
		copy(pile, order)
		flips := countFlips(pile)
		checksum += sign * flips
		if flips > most {
			most = flips
		}
		sign = -sign
	}
	fmt.Println(checksum, most)
}
