"""Modules, and the names and signatures that they declare."""
