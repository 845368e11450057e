"""Dealing and steering test games of SnapShots."""
