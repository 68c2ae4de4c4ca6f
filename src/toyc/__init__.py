"""toyc: a multi-stage compiler for the TOY language."""
