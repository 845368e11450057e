"""A group that imports a command only when it is asked for, so that each starts fast."""

from collections.abc import Callable
from typing import Any

import click

from tabletop.puzzles.front_end import unknown

Loader = Callable[[], click.Command]


class LazyGroup(click.Group):
    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self._loaders: dict[str, Loader] = {}

    def loader(self, name: str) -> Callable[[Loader], Loader]:
        """Register the function that imports a command. The help lists them in this order."""
        return lambda load: self._loaders.setdefault(name, load)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._loaders)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._loaders:
            if ctx.resilient_parsing:
                return None
            ctx.fail(unknown("command", cmd_name, self._loaders))
        return self._loaders[cmd_name]()
