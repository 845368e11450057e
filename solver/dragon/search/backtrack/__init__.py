"""Backtracking over any puzzle, most constrained cell first."""
