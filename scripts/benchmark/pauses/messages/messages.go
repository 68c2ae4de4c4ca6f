// A map that holds the newest messages. Each step adds 200, and the map starts empty.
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

func main() {
	size, _ := strconv.Atoi(os.Args[1])
	steps, _ := strconv.Atoi(os.Args[2])
	newest := map[int][]byte{}
	checksum := 0
	microseconds := make([]int64, steps)
	for step := range steps {
		started := time.Now()
		for id := 200 * step; id < 200*(step+1); id++ {
			newest[id] = make([]byte, 100+randomBelow(1600))
			newest[id][0] = byte(id % 256)
			if old, found := newest[id-size]; found {
				delete(newest, id-size)
				checksum += len(old) + int(old[0])
			}
		}
		microseconds[step] = time.Since(started).Microseconds()
	}
	fmt.Println(len(newest), checksum)
	for _, each := range microseconds {
		fmt.Println(each)
	}
}
