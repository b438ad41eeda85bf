"""Writes the table of rule settings into docs/rules.md."""

import os
import re

import django

from engine.rules import RULE_SETS
from engine.settings import Group
from tests.servers import ROOT

PAGE = ROOT / "docs" / "rules.md"
HEADINGS = ["Setting", "In the API and in records", "Range", *(f"`{name}`" for name in RULE_SETS)]


def shown(setting, value):
    if setting.choices:
        return f"`{value}`"
    if setting.is_table:
        return ", ".join(f"{figure} from {celsius} °C" for celsius, figure in value)
    return str(value) if setting.span else "on" if value else "off"


def row(setting):
    first, *others = (getattr(each, setting.name, setting.default) for each in RULE_SETS.values())
    span = f"{setting.span[0]} to {setting.span[-1]}" if setting.span else ""
    choices = ", ".join(f"`{value}`" for value in setting.choices)
    differences = (shown(setting, value) if value != first else "" for value in others)
    return setting.label, f"`{setting.name}`", span or choices, shown(setting, first), *differences


def renewed_page(settings):
    rows = [row(each) for group in Group for each in settings.values() if each.group is group]
    lines = (f"| {' | '.join(cells)} |\n" for cells in (HEADINGS, ["---"] * len(HEADINGS), *rows))
    return re.sub(r"(?m)^\| Setting \|.*\n(\|.*\n)*", "".join(lines), PAGE.read_text("utf-8"))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from qualifying.models.formats import FORMAT_SETTINGS

    PAGE.write_text(renewed_page(FORMAT_SETTINGS), "utf-8")
