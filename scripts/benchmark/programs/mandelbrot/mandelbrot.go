// The Mandelbrot set on an n by n grid: the points inside, and the steps taken.
package main

import (
	"fmt"
	"os"
	"strconv"
)

func escapeTime(cx, cy float64, limit int) int {
	x, y, steps := 0.0, 0.0, 0
	for steps < limit && x*x+y*y <= 4 {
		x, y = x*x-y*y+cx, 2*x*y+cy
		steps++
	}
	return steps
}

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	const limit = 200
	inside, total := 0, 0
	for row := 0; row < n; row++ {
		for column := 0; column < n; column++ {
			cx := 2*float64(column)/float64(n) - 1.5
			cy := 2*float64(row)/float64(n) - 1
			steps := escapeTime(cx, cy, limit)
			if steps == limit {
				inside++
			}
			total += steps
		}
	}
	fmt.Println(inside, total)
}
