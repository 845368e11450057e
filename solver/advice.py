"""Advice, under the name that the first release documented."""

from tabletop.solver.play.advice import advise

__all__ = ["advise"]
