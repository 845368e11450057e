"""The referee of Snap."""
