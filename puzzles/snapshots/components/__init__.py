"""What is in the box of SnapShots."""
