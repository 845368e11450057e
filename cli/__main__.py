"""The start of the process, for the `tabletop` script and for `python -m tabletop.cli`."""

import gc
import os
import sys

_M_ARENA_MAX, _ARENAS = -8, 2
# Imports make many objects and no garbage. At the default of 700, looking for it slows the start.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def run() -> None:
    try:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        _keep_address_space_small()
        from tabletop.cli.main import main
        from tabletop.cli.signals import tidy_on_termination
    except KeyboardInterrupt:
        sys.exit(130)
    try:
        with tidy_on_termination():
            main()
    finally:
        gc.freeze()  # The collection at exit would visit every object, to no purpose.


def _keep_address_space_small() -> None:
    """Under `ulimit -v`, what BLAS and glibc reserve for each core would leave the search none."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            import ctypes

            if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
                mallopt(_M_ARENA_MAX, _ARENAS)


if __name__ == "__main__":
    run()
