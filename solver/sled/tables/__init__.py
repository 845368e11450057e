"""A course as the arrays that the search and the advice read."""
