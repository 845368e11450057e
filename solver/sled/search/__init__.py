"""The tuned search for time trials."""
