"""The benchmark: TOY against C, Go and OCaml. Run it as `python -m scripts.benchmark`."""
