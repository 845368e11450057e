"""`tabletop trip`."""
