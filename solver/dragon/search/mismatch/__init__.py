"""Searches that may leave some joins unmatched, for `fit` and `repair`."""
