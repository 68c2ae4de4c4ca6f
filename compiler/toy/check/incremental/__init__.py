"""Checking by item: what a body depends on, and leaving out the check of one that is known."""
