"""`tabletop sled`, and the pictures of courses."""
