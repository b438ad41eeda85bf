from typing import Any

from django.core.management import CommandError, CommandParser

from league.management.base import PitboardCommand, prepare_database
from league.management.finding import find_league
from league.management.printing import add_table_arguments, format_standings
from league.queries.standings import standings


class Command(PitboardCommand):
    help = "Prints a season's stored standings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", metavar="LEAGUE", help="the league's slug")
        parser.add_argument("season", metavar="SEASON", help="the season's slug")
        add_table_arguments(parser)

    def run(self, **options: Any) -> None:
        prepare_database()
        league = find_league(options["league"])
        season = league.seasons.filter(slug=options["season"].lower()).first()
        if season is None:
            known = ", ".join(league.seasons.values_list("slug", flat=True)) or "none yet"
            raise CommandError(f"{league} has no season “{options['season']}”. Seasons: {known}.")
        tables = standings(season, after=options["after"])
        self.stdout.write(format_standings(tables["drivers"], tables["teams"], options["format"]))
