// Many short-lived binary trees, built and walked beside one that lives throughout.
package main

import (
	"fmt"
	"os"
	"strconv"
)

type Tree struct{ left, right *Tree }

func build(depth int) *Tree {
	if depth == 0 {
		return &Tree{}
	}
	return &Tree{build(depth - 1), build(depth - 1)}
}

func size(tree *Tree) int {
	if tree == nil {
		return 0
	}
	return 1 + size(tree.left) + size(tree.right)
}

func main() {
	deepest, _ := strconv.Atoi(os.Args[1])
	fmt.Println(size(build(deepest + 1)))
	lasting := build(deepest)
	for depth := 4; depth <= deepest; depth += 4 {
		nodes := 0
		for i := 0; i < 1<<(deepest-depth+4); i++ {
			nodes += size(build(depth))
		}
		fmt.Println(depth, nodes)
	}
	fmt.Println(size(lasting))
}
