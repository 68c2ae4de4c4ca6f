// Read a log line by line, and add up the requests and bytes of each page.
package main

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

type total struct{ requests, bytes int }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	log, err := os.Open(os.Args[1])
	check(err)
	defer log.Close()
	totals := map[string]*total{}
	lines := bufio.NewScanner(log)
	lines.Buffer(make([]byte, 1<<16), 1<<20)
	for lines.Scan() {
		fields := strings.Split(lines.Text(), ",")
		sum := totals[fields[2]]
		if sum == nil {
			sum = &total{}
			totals[fields[2]] = sum
		}
		size, err := strconv.Atoi(fields[4])
		check(err)
		sum.requests++
		sum.bytes += size
	}
	check(lines.Err())
	out := bufio.NewWriter(os.Stdout)
	for _, page := range slices.Sorted(maps.Keys(totals)) {
		fmt.Fprintln(out, page, totals[page].requests, totals[page].bytes)
	}
	check(out.Flush())
}
