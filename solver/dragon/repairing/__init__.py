"""The fewest edge edits that make a tile set solvable."""
