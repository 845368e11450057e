"""The commands of `tabletop sled`."""

import click

from tabletop.cli.lazy_group import LazyGroup

sled_group = LazyGroup(
    "sled",
    help="Best card sequences for Snow Tails.",
    epilog="Example: tabletop sled plan nutcracker --shuffle 7",
)


@sled_group.loader("plan")
def _plan() -> click.Command:
    from tabletop.cli.sled.plan import plan_command

    return plan_command


@sled_group.loader("course")
def _course() -> click.Command:
    from tabletop.cli.sled.course import course_command

    return course_command
