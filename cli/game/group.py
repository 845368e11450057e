"""The commands of `tabletop game`."""

import click

from tabletop.cli.lazy_group import LazyGroup

game_group = LazyGroup(
    "game",
    help="The referee of all five table games.",
    epilog="Example: tabletop game check game.json",
)


@game_group.loader("check")
def _check() -> click.Command:
    from tabletop.cli.game.check import check_command

    return check_command


@game_group.loader("moves")
def _moves() -> click.Command:
    from tabletop.cli.game.moves import moves_command

    return moves_command


@game_group.loader("perft")
def _perft() -> click.Command:
    from tabletop.cli.game.perft import perft_command

    return perft_command


@game_group.loader("show")
def _show() -> click.Command:
    from tabletop.cli.game.show import show_command

    return show_command


@game_group.loader("tally")
def _tally() -> click.Command:
    from tabletop.cli.game.tally import tally_command

    return tally_command


@game_group.loader("advise")
def _advise() -> click.Command:
    from tabletop.cli.game.advise import advise_command

    return advise_command


@game_group.loader("play")
def _play() -> click.Command:
    from tabletop.cli.game.play import play_command

    return play_command


@game_group.loader("follow")
def _follow() -> click.Command:
    from tabletop.cli.game.follow import follow_command

    return follow_command


@game_group.loader("simulate")
def _simulate() -> click.Command:
    from tabletop.cli.game.simulate import simulate_command

    return simulate_command


@game_group.loader("cases")
def _cases() -> click.Command:
    from tabletop.cli.game.cases import cases_command

    return cases_command


@game_group.loader("conform")
def _conform() -> click.Command:
    from tabletop.cli.game.conform import conform_command

    return conform_command
