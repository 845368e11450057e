"""Dealing and steering test games of Snap."""
