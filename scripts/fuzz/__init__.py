"""Looks for faults in toyc with programs that nobody wrote. docs/testing.md has the methods."""
