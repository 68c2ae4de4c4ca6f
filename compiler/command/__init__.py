"""The `toyc` command: a thin layer over the API, and the only part that prints or exits."""
