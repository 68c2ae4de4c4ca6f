"""The driver, and one front end for each source language."""
