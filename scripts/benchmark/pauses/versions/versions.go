// A persistent search tree. Each step makes 100 new versions, each with one value changed.
package main

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

var seed = 42

func randomBelow(limit int) int {
	seed = seed * 48271 % 2147483647
	return seed % limit
}

type node struct {
	left       *node
	key, value int
	right      *node
}

func build(low, high int) *node {
	if low == high {
		return nil
	}
	middle := (low + high) / 2
	return &node{build(low, middle), middle, 0, build(middle+1, high)}
}

func withValue(tree *node, wanted, value int) *node {
	switch {
	case tree == nil:
		return nil
	case wanted < tree.key:
		return &node{withValue(tree.left, wanted, value), tree.key, tree.value, tree.right}
	case wanted > tree.key:
		return &node{tree.left, tree.key, tree.value, withValue(tree.right, wanted, value)}
	}
	return &node{tree.left, tree.key, value, tree.right}
}

func total(tree *node) int {
	if tree == nil {
		return 0
	}
	return total(tree.left) + tree.value + total(tree.right)
}

func main() {
	size, _ := strconv.Atoi(os.Args[1])
	steps, _ := strconv.Atoi(os.Args[2])
	tree := build(0, size)
	microseconds := make([]int64, steps)
	for step := range steps {
		started := time.Now()
		for range 100 {
			tree = withValue(tree, randomBelow(size), step)
		}
		microseconds[step] = time.Since(started).Microseconds()
	}
	fmt.Println(total(tree))
	for _, each := range microseconds {
		fmt.Println(each)
	}
}
