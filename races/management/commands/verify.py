import json
from typing import Any

from django.core.management import CommandParser

from engine.analysis.shapes import PARTS
from engine.analysis.wording import describe
from engine.records.record import Record, read_record
from engine.records.verification import verify_record
from league.management.base import PitboardCommand
from league.management.files import read_file
from league.words import located
from races.management import fair_dice
from races.management.printing import Figures, as_csv, as_table, line_of


class Command(PitboardCommand):
    help = "Checks a race's record against the rules, event by event."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", metavar="RECORD", help="a race's record, as JSON")
        parser.add_argument("--format", choices=("table", "csv", "json"), default="table")
        parser.add_argument(
            "--hash", metavar="H", help="the hash that a race on the web published before its start"
        )
        parser.add_argument(
            "--analyse",
            action="store_true",
            help="say what the dice, decisions and traffic cost each driver",
        )

    def run(self, **options: Any) -> None:
        noted = None if options["hash"] is None else fair_dice.read_hash(options["hash"])
        name, content = read_file(options["record"])
        with located(name):
            record = read_record(content)
            if noted:
                fair_dice.check_hash(record, noted)
            lines = list(map(line_of, verify_record(record)))
        dice = fair_dice.dice_facts(record, compared=bool(noted))
        stand_ins, start = fair_dice.stand_ins(record), fair_dice.start_facts(record)
        if options["analyse"]:
            lines = [{**line, **more} for line, more in zip(lines, _analysed(record), strict=True)]
        if options["format"] == "json":
            checked = {"fair_dice": dice, "start": start, "stand_ins": stand_ins}
            verdict = {"verified": True, **checked, "classification": lines}
            self.stdout.write(json.dumps(verdict, ensure_ascii=False, indent=2))
        elif options["format"] == "csv":
            self.stdout.write(as_csv(lines))
        else:
            said = ["Every event is legal, and the result stands."]
            said += fair_dice.in_words(dice, stand_ins) if dice else ()
            said += fair_dice.start_in_words(start) if dice else ()
            self.stdout.write("\n".join([*said, "", as_table(lines)]))


def _analysed(record: Record) -> list[Figures]:
    from engine.analysis.splitting import split_race  # noqa: PLC0415 - only this needs NumPy

    splits = split_race(record.setup, record.events)
    lines: list[Figures] = []
    for split in (splits[placing.car] for placing in record.classification):
        shown = split.rounded(2)
        figures = {name: getattr(shown, name) for name in ("unrun", "expected", *PARTS)}
        lines.append(figures | {"costliest": " ".join(map(str, describe(split.costliest)))})
    return lines
