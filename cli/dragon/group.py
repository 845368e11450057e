"""The commands of `tabletop dragon`."""

import click

from tabletop.cli.lazy_group import LazyGroup

dragon_group = LazyGroup(
    "dragon",
    help="Dragon King and square edge-matching puzzles.",
    epilog="Example: tabletop dragon solve my.tiles",
)


@dragon_group.loader("solve")
def _solve() -> click.Command:
    from tabletop.cli.dragon.solve import solve_command

    return solve_command


@dragon_group.loader("photo")
def _photo() -> click.Command:
    from tabletop.cli.dragon.photo import photo_command

    return photo_command


@dragon_group.loader("fit")
def _fit() -> click.Command:
    from tabletop.cli.dragon.fit import fit_command

    return fit_command


@dragon_group.loader("check")
def _check() -> click.Command:
    from tabletop.cli.dragon.check import check_command

    return check_command


@dragon_group.loader("show")
def _show() -> click.Command:
    from tabletop.cli.dragon.show import show_command

    return show_command


@dragon_group.loader("count")
def _count() -> click.Command:
    from tabletop.cli.dragon.count import count_command

    return count_command


@dragon_group.loader("hint")
def _hint() -> click.Command:
    from tabletop.cli.dragon.hint import hint_command

    return hint_command


@dragon_group.loader("repair")
def _repair() -> click.Command:
    from tabletop.cli.dragon.repair import repair_command

    return repair_command


@dragon_group.loader("generate")
def _generate() -> click.Command:
    from tabletop.cli.dragon.generate import generate_command

    return generate_command
