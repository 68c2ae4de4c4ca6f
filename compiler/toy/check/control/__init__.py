"""Statements, loops and patterns. `statements` is the way in."""
