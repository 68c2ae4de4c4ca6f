// The ways to place n queens on an n by n board, by backtracking.
package main

import (
	"fmt"
	"os"
	"strconv"
)

type Board struct {
	size                     int
	columns, rising, falling []bool
}

func mark(board *Board, row, column int, taken bool) {
	board.columns[column] = taken
	board.rising[row+column] = taken
	board.falling[row-column+board.size] = taken
}

func solutions(board *Board, row int) int {
	if row == board.size {
		return 1
	}
	count := 0
	for column := 0; column < board.size; column++ {
		if !board.columns[column] && !board.rising[row+column] &&
			!board.falling[row-column+board.size] {
			mark(board, row, column, true)
			count += solutions(board, row+1)
			mark(board, row, column, false)
		}
	}
	return count
}

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	fmt.Println(solutions(&Board{n, make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)}, 0))
}
