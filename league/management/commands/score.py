from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.core.management import CommandParser

from league.management.base import PitboardCommand
from league.management.files import add_file_arguments, flag_answers, read_files
from league.management.printing import add_table_arguments, format_standings
from league.names import Lookalikes, name_key, seen_apart
from league.scoring import presets
from league.scoring.points import rounded
from league.scoring.rows import Side
from league.scoring.rules import Scoring
from league.scoring.standings import score
from league.sheets import dates
from league.sheets.checks.comparison import differences, ruling_on_nobody
from league.sheets.checks.dead_heats import with_dead_heats
from league.sheets.checks.scales import with_places
from league.sheets.rows.joining import joined_rows, joined_totals
from league.sheets.sheet import Sheet
from league.words import Message, Refusal, located
from league.words import gettext_noop as _


class Command(PitboardCommand):
    help = "Prints standings straight from a results file. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_arguments(parser)
        add_table_arguments(parser)

    def run(self, **options: Any) -> None:
        answers = flag_answers(options | {"dates": dates.IGNORE})
        book, sheets, given = read_files(options, answers, presets.DEFAULT)
        scoring, notes = with_dead_heats(given or presets.DEFAULT, sheets, answers), [*book.notes]
        rulings = (ruling for sheet in sheets for ruling in sheet.rulings)
        scoring = replace(scoring, rulings=(*scoring.rulings, *rulings))
        sheets = [with_places(sheet, scoring.drivers) for sheet in sheets]
        rows = joined_rows([(sheet, sheet.checked_rows(scoring)) for sheet in sheets])
        if not rows and not scoring.has_totals:
            with located(sheets[0].tab.place):
                template = _(
                    "it has totals but no results to score. If it is one race, say which column "
                    "holds the places, as in --column Pos=place. A final table loads with "
                    "import_season."
                )
                raise Refusal("only_totals", template)
        standings = score(rows, scoring, after=options["after"])
        notes += [note.at(sheet.tab.place) for sheet in sheets for note in sheet.notes]
        notes += _doubts(sheets, scoring)
        if options["after"] is None:
            notes += differences(scoring.official or joined_totals(sheets), standings)
        for note in notes:
            self.stderr.write(f"Note: {note}", style_func=self.style.WARNING)
        drivers, teams = (
            [
                {"position": line.position, "name": line.name, "points": rounded(line.points)}
                for line in table
            ]
            for table in (standings.drivers, standings.teams)
        )
        self.stdout.write(format_standings(drivers, teams, options["format"]))


def _doubts(sheets: Sequence[Sheet], scoring: Scoring) -> Iterator[Message]:
    """Yield the likely slips that the rules allow, which are pointed out and not refused."""
    for side in Side:
        heats: dict[str, set[object]] = {}
        names: dict[str, str] = {}
        for heat, own in enumerate(group for sheet in sheets for group in sheet.meetings(side)):
            for name in own:
                heats.setdefault(name_key(name), set()).add(heat)
                names.setdefault(name_key(name), name)
        seen = Lookalikes(teams=side is Side.TEAM)
        for key, name in names.items():
            for other in seen.of(name):
                if not seen_apart(heats[key], heats[name_key(other)], teams=side is Side.TEAM):
                    template = _("“%(name)s” looks like “%(other)s”, but they are scored apart.")
                    yield Message("near_match", template, name=name, other=other)
            seen.add(name)
        for ruling in scoring.rulings:
            if ruling.side is side and name_key(ruling.name) not in names:
                yield ruling_on_nobody(ruling.name)
