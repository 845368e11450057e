"""`tabletop dragon`, and the pictures of tiles."""
