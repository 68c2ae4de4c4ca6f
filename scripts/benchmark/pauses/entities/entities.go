// Entities that point at each other. Each step replaces 500 of them, picked at random.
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

type entity struct {
	id     int
	name   string
	items  []int
	target *entity
}

func spawn(id int) *entity {
	return &entity{id, "entity " + strconv.Itoa(id), []int{id, id, id, id}, nil}
}

func main() {
	size, _ := strconv.Atoi(os.Args[1])
	steps, _ := strconv.Atoi(os.Args[2])
	var world []*entity
	for id := range size {
		world = append(world, spawn(id))
	}
	for _, each := range world {
		each.target = world[randomBelow(size)]
	}
	checksum := 0
	microseconds := make([]int64, steps)
	for step := range steps {
		started := time.Now()
		for number := range 500 {
			place := randomBelow(size)
			old, fresh := world[place], spawn(size+500*step+number)
			if old.target != nil {
				checksum += len(old.target.name) + old.target.items[3]
			}
			old.target = nil
			fresh.target = world[randomBelow(size)]
			world[place] = fresh
		}
		microseconds[step] = time.Since(started).Microseconds()
	}
	fmt.Println(checksum)
	for _, each := range microseconds {
		fmt.Println(each)
	}
}
