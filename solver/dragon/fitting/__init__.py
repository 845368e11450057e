"""The most matched joins on a full board."""
