"""TOY source text to tokens, and tokens to a syntax tree."""
