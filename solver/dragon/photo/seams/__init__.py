"""The original picture, from the print that runs across each cut."""
