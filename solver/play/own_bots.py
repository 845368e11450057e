"""A user's own bot: finding it by name, and reporting its faults."""

import importlib
import re
import runpy
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import PathFinder
from pathlib import Path
from random import Random
from typing import Any

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.records import Record

Bot = Callable[[Any, Random], Any]
"""From a view and a source of chance to a move, or a dictionary as it stands in a record."""

_PATH = re.compile(r"(?P<module>[^\W\d][\w.]*|.+\.py):(?P<function>[^\W\d]\w*(?:\.\w+)*)")


class BotError(InputError):
    """A user's bot raised an exception, or gave something that is no legal move."""

    def __init__(
        self,
        bot: str,
        fault: str,
        record: Record,
        move: dict[str, Any] | None = None,
        rule: str | None = None,
    ) -> None:
        super().__init__(f"at move {len(record.moves) + 1}, the bot {quoted(bot)} {fault}")
        self.args = bot, fault, record, move, rule
        self.bot = bot
        self.record = record
        """The game up to the bot's turn. Its last state gives the view that the bot had."""
        self.move = move
        """The illegal move as it would stand in a record, if the bot gave one."""
        self.rule = rule

    def __reduce__(self) -> tuple[Any, ...]:
        return BotError, self.args

    def to_json(self) -> dict[str, Any]:
        """The fields that a command prints with `--json`."""
        illegal = {"move": self.move, "rule": self.rule} if self.rule else {}
        fields = {"status": "error", "reason": str(self), "bot": self.bot, **illegal}
        return fields | {"record": self.record.to_json()}


def is_bot_path(name: str) -> bool:
    """Whether a name has the form `module:function` or `file.py:function`.

    One that begins with a capital, as "Team:Red" does, is a person's unless its module is there.
    """
    found = _PATH.fullmatch(name)
    if found is None or found["module"].endswith(".py") or not name[0].isupper():
        return found is not None
    top = found["module"].partition(".")[0]
    return PathFinder.find_spec(top, [str(Path.cwd()), *sys.path]) is not None


def load_bot(name: str) -> Bot:
    """Import `module:function`, looking in the current folder first, or run `file.py:function`."""
    found = _PATH.fullmatch(name)
    if found is None:
        raise InputError(f"a bot of your own is named as module:function, not {quoted(name)}")
    module, (first, *rest) = found["module"], found["function"].split(".")
    folder = str((Path(module).parent if module.endswith(".py") else Path()).resolve())
    sys.path.insert(0, folder)
    try:
        importlib.invalidate_caches()
        is_file = module.endswith(".py")
        names = runpy.run_path(module) if is_file else vars(importlib.import_module(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot be loaded: it {what_went_wrong(error)}", name) from error
    finally:
        sys.path.remove(folder)
    if first not in names:
        raise InputError(unknown("function", first, names), name)
    bot = names[first]
    for attribute in rest:
        bot = getattr(bot, attribute, None)
    if not callable(bot):
        raise InputError("this is no function; a bot is called as bot(view, rng)", name)
    function: Bot = bot
    return function


def what_went_wrong(error: BaseException) -> str:
    """An exception on one line, with the last place in the user's own code that it passed."""
    ours = str(Path(__file__).parents[2])
    packages = tuple(str(Path(ours, name)) for name in ("puzzles", "solver"))
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(("<", *packages, str(Path(importlib.__file__).parent)))
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    message = " ".join(str(error).split())[:200]
    return f"raised {type(error).__name__}{': ' * bool(message)}{message}{where}"
