"""TAC as compact JSON, for the cache and for other processes. It is not a stored format."""
