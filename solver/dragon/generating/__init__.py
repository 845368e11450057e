"""Designing puzzles."""
