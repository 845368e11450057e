"""Advice and bots for SnapShots."""
