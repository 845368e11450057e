"""The files and the move notation of Snow Tails."""
