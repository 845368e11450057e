"""`tabletop dragon`."""
