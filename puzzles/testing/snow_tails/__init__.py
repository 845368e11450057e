"""Dealing and steering test games of Snow Tails."""
