"""Analyses as a reader sees them: `analysis` says what one is, and `built_in` lists toyc's own."""
