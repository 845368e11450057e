"""`tabletop sled`."""

TRACK_NOTE = "The built-in pieces and courses are a reconstruction, not checked against the box."
