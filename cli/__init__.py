"""The `tabletop` command. Nothing in here is for import: use `puzzles` and `solver`."""
