"""`tabletop sled`."""
