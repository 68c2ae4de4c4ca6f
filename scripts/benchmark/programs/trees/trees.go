// Many short-lived binary trees, built and walked beside one that lives throughout.
// Each node has its own key, so that no compiler can make two subtrees one.
package main

import (
	"fmt"
	"os"
	"strconv"
)

type Tree struct {
	left, right *Tree
	key         int
}

func build(depth, key int) *Tree {
	if depth == 0 {
		return &Tree{key: key}
	}
	return &Tree{build(depth-1, 2*key), build(depth-1, 2*key+1), key}
}

func sum(tree *Tree) int {
	if tree == nil {
		return 0
	}
	return sum(tree.left) + tree.key + sum(tree.right)
}

func main() {
	deepest, _ := strconv.Atoi(os.Args[1])
	fmt.Println(sum(build(deepest+1, 1)))
	lasting := build(deepest, 1)
	for depth := 4; depth <= deepest; depth += 4 {
		total := 0
		for i := 0; i < 1<<(deepest-depth+4); i++ {
			total += sum(build(depth, i))
		}
		fmt.Println(depth, total)
	}
	fmt.Println(sum(lasting))
}
