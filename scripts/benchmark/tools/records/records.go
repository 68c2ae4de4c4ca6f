// Parse a file of JSON, and write it again without its white space.
package main

import (
	"encoding/json"
	"os"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	text, err := os.ReadFile(os.Args[1])
	check(err)
	var records any
	check(json.Unmarshal(text, &records))
	check(json.NewEncoder(os.Stdout).Encode(records))
}
