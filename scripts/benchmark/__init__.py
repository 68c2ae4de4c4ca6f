"""The benchmark: TOY against C, Go and OCaml. Run it as `python scripts/benchmark`."""
