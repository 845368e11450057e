"""`tabletop ui`."""

import click

from tabletop.cli.command import command


@command("ui", "ui", "ui --port 0 --no-browser")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port; 0 picks a free one (default: 8642, or a free one if it is taken).",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def ui_command(port: int | None, no_browser: bool) -> int:
    """Open a page for tiles, photos, trips and races. It runs on this computer only."""
    from tabletop.cli.web.server import serve

    serve(port, open_browser=not no_browser)
    return 0
