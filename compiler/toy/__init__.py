"""The TOY front end: text to tokens, a syntax tree, a typed tree and TAC."""
