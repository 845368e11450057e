"""What is in the box of Snap."""
