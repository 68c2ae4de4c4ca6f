"""The rules that look at a whole body, match, type or program once its types are known."""
