"""The referee of SnapShots."""
