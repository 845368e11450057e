"""`tabletop game`: the commands that serve all five table games."""
