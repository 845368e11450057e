"""Snap's three table games: what they share, and a file for the rules of each."""
