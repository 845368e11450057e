"""Counting the layouts of a Dragon King puzzle, exactly or by sampling."""
