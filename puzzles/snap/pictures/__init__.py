"""Snap as SVG and in the terminal."""
