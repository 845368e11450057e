"""The start of the process, for the `tabletop` script and for `python -m tabletop.cli`."""

import os
import sys

_M_ARENA_MAX, _ARENAS = -8, 2


def run() -> None:
    try:
        _keep_address_space_small()
        from tabletop.cli.main import main
    except KeyboardInterrupt:
        sys.exit(130)
    main()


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
