"""The referee of Snow Tails."""
