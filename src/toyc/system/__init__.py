"""What every part may ask of the system: files, streams and the cache. It knows no compiler."""

from time import time_ns

LOADED_AT = time_ns()
"""If toyc's own files change after this, the process leaves the cache alone."""
