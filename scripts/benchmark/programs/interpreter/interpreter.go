// A tree-walking interpreter, running a program that adds up the Collatz steps of 1 to n.
package main

import (
	"fmt"
	"os"
	"strconv"
)

type Operator int

const (
	Add Operator = iota
	Multiply
	Divide
	Remainder
	Less
)

type Node interface{ run(slots []int) int }

type (
	Number   struct{ value int }
	Variable struct{ slot int }
	Binary   struct {
		operator    Operator
		left, right Node
	}
	Assign struct {
		slot  int
		value Node
	}
	If    struct{ test, yes, no Node }
	While struct{ test, body Node }
	Block struct{ nodes []Node }
)

func (n *Number) run(slots []int) int   { return n.value }
func (n *Variable) run(slots []int) int { return slots[n.slot] }

func (n *Binary) run(slots []int) int {
	a, b := n.left.run(slots), n.right.run(slots)
	switch n.operator {
	case Add:
		return a + b
	case Multiply:
		return a * b
	case Divide:
		return a / b
	case Remainder:
		return a % b
	case Less:
		if a < b {
			return 1
		}
	}
	return 0
}

func (n *Assign) run(slots []int) int {
	slots[n.slot] = n.value.run(slots)
	return 0
}

func (n *If) run(slots []int) int {
	if n.test.run(slots) != 0 {
		return n.yes.run(slots)
	}
	return n.no.run(slots)
}

func (n *While) run(slots []int) int {
	for n.test.run(slots) != 0 {
		n.body.run(slots)
	}
	return 0
}

func (n *Block) run(slots []int) int {
	for _, each := range n.nodes {
		each.run(slots)
	}
	return 0
}

func increment(slot int) Node { return &Assign{slot, &Binary{Add, &Variable{slot}, &Number{1}}} }

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	const start, x, steps = 0, 1, 2
	step := &If{
		&Binary{Remainder, &Variable{x}, &Number{2}},
		&Assign{x, &Binary{Add, &Binary{Multiply, &Variable{x}, &Number{3}}, &Number{1}}},
		&Assign{x, &Binary{Divide, &Variable{x}, &Number{2}}},
	}
	program := &While{&Binary{Less, &Variable{start}, &Number{n}}, &Block{[]Node{
		increment(start),
		&Assign{x, &Variable{start}},
		&While{&Binary{Less, &Number{1}, &Variable{x}}, &Block{[]Node{step, increment(steps)}}},
	}}}
	slots := make([]int, 3)
	program.run(slots)
	fmt.Println(slots[steps])
}
