"""What the pictures of all games are made of: SVG, a terminal canvas and safe text."""
