"""What front ends share in using PLY: tokens, grammars, stored tables and the parse loop."""
