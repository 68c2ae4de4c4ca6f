"""The driver: options, the table of stages, and the Python API that runs them."""
