"""The commands of `tabletop trip`."""

import click

from tabletop.cli.lazy_group import LazyGroup

trip_group = LazyGroup(
    "trip",
    help="Shortest itineraries for SnapShots Across America.",
    epilog="Example: tabletop trip route --from CA --visit NY --ticket 'train 3'",
)


@trip_group.loader("route")
def _route() -> click.Command:
    from tabletop.cli.trip.route import route_command

    return route_command


@trip_group.loader("plan")
def _plan() -> click.Command:
    from tabletop.cli.trip.plan import plan_command

    return plan_command


@trip_group.loader("map")
def _map() -> click.Command:
    from tabletop.cli.trip.map import map_command

    return map_command
