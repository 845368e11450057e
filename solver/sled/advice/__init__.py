"""Advice and bots for Snow Tails."""
