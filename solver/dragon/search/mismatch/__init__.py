"""Backtracking that may leave some joins unmatched."""
