"""Beam search for a first layout of dominoes. It is fast on loose sets, and proves nothing."""
