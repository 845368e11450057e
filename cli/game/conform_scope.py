"""The options with which `game cases` and `game conform` keep to a part of a game."""

import click

with_option = click.option(
    "--with",
    "with_",
    multiple=True,
    metavar="NAMES",
    help="Also ask for these later additions: tie_to_completer, links.",
)
without_option = click.option(
    "--without",
    multiple=True,
    metavar="NAMES",
    help="Leave out these options, features and endings of the coverage report, or custom-courses.",
)
