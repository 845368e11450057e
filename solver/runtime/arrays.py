"""The kinds of array that tables and kernels pass around. Each table chooses its own width."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]
"""Integers: indexes, counts and costs."""
Words = NDArray[Any]
"""Integers of 64 bits, each a set with a bit for each member."""
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
