"""Expressions, a file for each kind. `expressions` is the way in."""
