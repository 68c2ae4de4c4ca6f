"""Finding and explaining the syntax errors of a file. A right program never loads this."""
