"""The formatter. It changes white space and trailing commas, and leaves line breaks to the author.

A file becomes a list of `words`. `outline` reads from the syntax tree what tokens cannot tell, and
then `commas`, `indentation` and `spacing` each decide one thing.
"""

from toyc.compiler.formatter.files import reformat, reformat_file

__all__ = ["reformat", "reformat_file"]
