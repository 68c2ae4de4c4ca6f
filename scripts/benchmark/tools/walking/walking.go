// Count what is below a folder, and add up the sizes of the files.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

func main() {
	count, bytes := -1, int64(0)
	err := filepath.WalkDir(os.Args[1], func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		count++
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() {
			bytes += info.Size()
		}
		return err
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(count, bytes)
}
