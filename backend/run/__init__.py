"""Running an executable of any target on this machine."""
