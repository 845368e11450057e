"""What is in the box of Snow Tails."""
