// Dijkstra's shortest paths in a random graph of n nodes, with a binary heap and a map of costs.
package main

import (
	"fmt"
	"os"
	"strconv"
)

type Step struct{ node, cost int }

type Heap struct{ items []Step }

func (h *Heap) push(step Step) {
	at := len(h.items)
	h.items = append(h.items, step)
	for ; at > 0 && step.cost < h.items[(at-1)/2].cost; at = (at - 1) / 2 {
		h.items[at] = h.items[(at-1)/2]
	}
	h.items[at] = step
}

func (h *Heap) pop() Step {
	length, at := len(h.items)-1, 0
	least, last := h.items[0], h.items[length]
	for 2*at+1 < length {
		child := 2*at + 1
		if child+1 < length && h.items[child+1].cost < h.items[child].cost {
			child++
		}
		if last.cost <= h.items[child].cost {
			break
		}
		h.items[at] = h.items[child]
		at = child
	}
	h.items[at] = last
	h.items = h.items[:length]
	return least
}

var seed = 42

func randomBelow(limit int) int {
	seed = seed * 48271 % 2147483647
	return seed % limit
}

func search(graph [][]Step, start int) map[int]int {
	costs := map[int]int{start: 0}
	var heap Heap
	heap.push(Step{start, 0})
	for len(heap.items) > 0 {
		here := heap.pop()
		if here.cost > costs[here.node] {
			continue
		}
		for _, edge := range graph[here.node] {
			cost := here.cost + edge.cost
			if known, ok := costs[edge.node]; ok && known <= cost {
				continue
			}
			costs[edge.node] = cost
			heap.push(Step{edge.node, cost})
		}
	}
	return costs
}

func main() {
	n, _ := strconv.Atoi(os.Args[1])
	graph := make([][]Step, n)
	for from := range graph {
		graph[from] = make([]Step, 5)
		for i := range graph[from] {
			graph[from][i] = Step{randomBelow(n), 1 + randomBelow(100)}
		}
	}
	for start := 0; start < 10; start++ {
		costs := search(graph, start)
		total := 0
		for _, cost := range costs {
			total += cost
		}
		fmt.Println(len(costs), total)
	}
}
