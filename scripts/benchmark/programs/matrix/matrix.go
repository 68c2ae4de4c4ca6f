// The product of two n by n matrices, each an array of rows.
package main

import (
	"fmt"
	"os"
	"strconv"
)

func zeros(n int) [][]float64 {
	m := make([][]float64, n)
	for i := range m {
		m[i] = make([]float64, n)
	}
	return m
}

func sample(n, step int) [][]float64 {
	m := zeros(n)
	for i := 0; i < n; i++ {
		for j := 0; j < n; j++ {
			m[i][j] = float64((i*step+j)%17) / 8
		}
	}
	return m
}

func product(a, b [][]float64) [][]float64 {
	n := len(a)
	c := zeros(n)
	for i := 0; i < n; i++ {
		for k := 0; k < n; k++ {
			factor := a[i][k]
			for j := 0; j < n; j++ {
				c[i][j] += factor * b[k][j]
			}
		}
	}
	return c
}

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	total := 0.0
	for _, row := range product(sample(n, 3), sample(n, 5)) {
		for _, x := range row {
			total += x
		}
	}
	fmt.Printf("%.6f\n", total)
}
