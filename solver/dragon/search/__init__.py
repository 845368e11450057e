"""The tuned searches for Dragon King and square edge-matching."""
