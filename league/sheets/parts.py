"""A file's parts: its tabs, and the seasons within a tab."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from league.names import name_key
from league.sheets.files.tabs import Tab
from league.sheets.layouts import Layout, first_look
from league.sheets.tables.columns import Table, filled_down
from league.sheets.tables.cutting import cut
from league.sheets.tables.titles import subject_of
from league.sheets.vocabulary import RACE_ROLES, YEAR, Role
from league.words import Message
from league.words import gettext_noop as _


@dataclass(frozen=True, eq=False)
class Part:
    """The tables of one tab that belong to one season."""

    tab: Tab
    tables: Sequence[Table]
    # The season's own title, where a tab holds several.
    season: str = ""
    is_one_race: bool = False

    @property
    def name(self) -> str:
        return self.season or self.tab.name

    def is_called(self, name: str) -> bool:
        return name_key(name) in (name_key(self.name), name_key(self.tab.name))

    @property
    def place(self) -> Message | str:
        template = _("%(place)s, “%(season)s”")
        whole = self.tab.place
        return Message("part", template, place=whole, season=self.season) if self.season else whole


def tables_of(tab: Tab, *, among_others: bool) -> list[Table]:
    """Return a tab's tables. Among other tabs, its name is the title of a table that has none."""
    tables = cut(tab)
    title, is_one_of_many = tab.name if among_others else "", among_others or bool(tables[1:])
    return [
        replace(each, title=each.title or title, is_one_of_many=is_one_of_many) for each in tables
    ]


def is_plainly_one_season(tables: Sequence[Table], answers: Mapping[str, str]) -> bool:
    """Say whether this is one table with no sign of seasons, and so needs no first look."""
    if tables[1:] or Role.SEASON in answers.values():
        return False
    columns = tables[0].columns
    signs = (
        not c.number or c.meaning is Role.SEASON or (c.share(YEAR.match) and not c.holds_dates)
        for c in columns
    )
    return not any(signs)


def of_results(tables: Sequence[Table], answers: Mapping[str, str]) -> list[Layout]:
    """Return a first look at those tables that hold results, and not a calendar or qualifying."""

    def is_qualifying(layout: Layout) -> bool:
        is_titled = subject_of(layout.source.title) is Role.QUALIFYING
        return is_titled and layout.source.is_one_of_many and not layout.guesses.answered

    layouts = (first_look(table, answers) for table in tables)
    return [each for each in layouts if each.holds_results and not is_qualifying(each)]


def split(tab: Tab, layouts: Sequence[Layout]) -> list[Part]:
    """Return a tab's tables by season."""
    seasons: dict[str, list[Table]] = {}
    championships = [
        each
        for each in layouts
        if not each.by_row and each.reading.first(Role.DRIVER) and each.reading.races()
    ]
    are_titled = bool(championships[1:]) and all(each.source.title for each in championships)
    is_apart = are_titled and not _go_on(championships)
    label = ""
    for layout in layouts:
        table = layout.source
        own = layout.reading.having(Role.SEASON)
        columns = [c for c in table.columns if any(c.key == each.key for each in own)]
        if not columns:
            label = table.title if is_apart and layout in championships else label
            seasons.setdefault(label, []).append(table)
            continue
        lines: dict[str, list[int]] = {}
        for line, texts in enumerate(zip(*(filled_down(c.cells) for c in columns), strict=True)):
            lines.setdefault(" ".join(texts)[:100], []).append(line)
        for label, each in lines.items():
            seasons.setdefault(label, []).append(table.only(each) if len(lines) > 1 else table)
    if len(seasons) == 1:
        is_one_race = all(each.by_row and not each.reading.having(*RACE_ROLES) for each in layouts)
        return [Part(tab, next(iter(seasons.values())), is_one_race=is_one_race)]
    return [Part(tab, tables, label or "?") for label, tables in seasons.items()]


def _go_on(layouts: Sequence[Layout]) -> bool:
    """Say whether each table's rounds are numbered on from those of the one before."""
    races = [race for each in layouts for race in each.reading.races()]
    are_numbered = all(race.main.heading.is_numbered for race in races)
    return are_numbered and len({race.name for race in races}) == len(races)
