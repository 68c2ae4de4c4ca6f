// Points sorted by their distance from a centre, with a merge sort and a closure.
// sort.SliceStable works in place, which is another and slower algorithm.
package main

import (
	"fmt"
	"os"
	"strconv"
)

type Point struct{ x, y int }

var seed = 42

func randomBelow(limit int) int {
	seed = seed * 48271 % 2147483647
	return seed % limit
}

func randomPoint() Point { return Point{randomBelow(10_000), randomBelow(10_000)} }

func abs(x int) int {
	if x < 0 {
		return -x
	}
	return x
}

func distance(a, b Point) int { return abs(a.x-b.x) + abs(a.y-b.y) }

func mergeSort[T any](items, spare []T, less func(a, b T) bool) {
	if len(items) < 2 {
		return
	}
	middle := len(items) / 2
	mergeSort(items[:middle], spare, less)
	mergeSort(items[middle:], spare, less)
	copy(spare, items[:middle])
	for left, right, out := 0, middle, 0; left < middle; out++ {
		if right < len(items) && less(items[right], spare[left]) {
			items[out] = items[right]
			right++
		} else {
			items[out] = spare[left]
			left++
		}
	}
}

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	points, spare := make([]Point, n), make([]Point, n/2)
	for i := range points {
		points[i] = randomPoint()
	}
	for round := 0; round < 4; round++ {
		centre := randomPoint()
		mergeSort(points, spare, func(a, b Point) bool {
			return distance(a, centre) < distance(b, centre)
		})
		sum := 0
		for _, point := range points {
			sum = (sum*31 + point.x) % 1_000_000_007
		}
		fmt.Println(sum)
	}
}
