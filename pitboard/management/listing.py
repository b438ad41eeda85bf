"""The text of `pitboard --help`."""

import textwrap

from django.core.management import get_commands, load_command_class

_OURS = ("clubsite", "league", "pitboard", "qualifying", "races")


def command_list() -> str:
    """Return Pitboard's own commands, with a line each. Django's work too, but are not listed."""
    ours = {name: app for name, app in sorted(get_commands().items()) if app in _OURS}
    width = max(map(len, ours))
    lines = (
        f"{name:{width}}  {load_command_class(app, name).help.partition('. ')[0].rstrip('.')}"
        for name, app in ours.items()
    )
    listed = textwrap.indent("\n".join(lines), "  ")
    return f"Usage: pitboard COMMAND [OPTIONS]\n\n{listed}\n\nFor more: pitboard COMMAND --help\n"
