"""`tabletop trip`, and the pictures of the map."""
