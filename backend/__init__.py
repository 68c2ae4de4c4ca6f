"""From TAC to an executable."""
