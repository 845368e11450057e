"""Head-and-tail squares: a few half-pictures, recognized, grouped and paired."""
