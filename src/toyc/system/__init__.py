"""What every part may ask of the system: files, streams and the cache. It knows no compiler."""
