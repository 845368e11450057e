"""`tabletop warm-up`."""

import time

from tabletop.cli.command import command, json_option
from tabletop.cli.output import say, say_json


@command("warm-up", "warm-up")
@json_option
def warm_up_command(as_json: bool) -> int:
    """Compile every search now, so that no first run has to."""
    from tabletop.solver import warm_up

    started = time.monotonic()
    warm_up(None if as_json else lambda part: say(f"Preparing {part}..."))
    seconds = time.monotonic() - started
    if as_json:
        say_json({"status": "complete", "seconds": round(seconds, 3)})
    else:
        say(f"Every search is compiled ({seconds:.0f} s).")
    return 0
