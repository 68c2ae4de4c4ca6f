"""What front ends share in using PLY: tokens, grammars, stored tables, the parse loop and trees."""
