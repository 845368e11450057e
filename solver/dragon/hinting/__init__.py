"""One next tile for a half-laid puzzle, or the fewest tiles to lift."""
