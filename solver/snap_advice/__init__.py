"""Advice and bots for Snap's three table games."""
