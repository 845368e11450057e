"""A beam search for the fewest mismatches. It finds good layouts, and proves nothing."""
