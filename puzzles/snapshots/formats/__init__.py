"""The files and the move notation of SnapShots."""
