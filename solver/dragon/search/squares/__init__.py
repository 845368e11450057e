"""The fast search for square puzzles of up to 64 tiles, in a fill order chosen by sampling."""
