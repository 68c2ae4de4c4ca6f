"""The wording of the checker's errors, and their help."""
