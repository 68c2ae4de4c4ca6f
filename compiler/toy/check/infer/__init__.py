"""Type inference: unification, the bounds on generics, and the limits that make it end."""
