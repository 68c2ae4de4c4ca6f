"""The front end for Kaleidoscope, the language of LLVM's tutorial.

In reading order: `lexer`, `ast`, `grammar`, `operators`, `parser`, `check`, `lower`, `library`.
"""
