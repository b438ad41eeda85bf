"""A driver's or a team's seasons."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from league.models import Driver, Entry, Player, Season, Team, TeamEntry
from league.queries.seasons import newest_first
from league.queries.standings import standings_of_each
from league.snapshots.shapes import LineShape, ResultShape, RoundShape, table

_PODIUM = (1, 2, 3)


@dataclass(frozen=True)
class Campaign:
    season: Season
    # None if they were entered, but are not in the table.
    line: LineShape | None
    rounds: Sequence[tuple[RoundShape, ResultShape]]
    entries: Sequence[Entry]
    players: Sequence[Player]


@dataclass(frozen=True)
class Career:
    campaigns: Sequence[Campaign]
    titles: int
    wins: int
    podiums: int
    poles: int
    # Whether any of the rounds was raced by bots, counted or not.
    has_simulated: bool


def career(competitor: Driver | Team, *, simulated_too: bool = False) -> Career:
    league = competitor.league
    entries: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in competitor.entries.select_related("driver", "team", "player"):
        entries[entry.season_id].append(entry)
    owned = (
        TeamEntry.objects.filter(season__league=league).exclude(owner=None).select_related("owner")
    )
    owners = {(each.season_id, each.team_id): each.owner for each in owned}
    campaigns = []
    for season, snapshot in standings_of_each(newest_first(league.seasons.all())):
        lines = table(snapshot, competitor.side)
        line = next((line for line in lines if line["id"] == competitor.public_id), None)
        own = entries[season.pk]
        if line or own:
            rounds = {each["number"]: each for each in snapshot["rounds"]}
            results = (
                [(rounds[result["round"]], result) for result in line["results"]] if line else []
            )
            players = (e.player or owners.get((season.pk, e.team_id or 0)) for e in own)
            campaigns.append(
                Campaign(season, line, results, own, list(dict.fromkeys(filter(None, players))))
            )
    simulated = {
        round_["id"] for c in campaigns for round_, _result in c.rounds if round_["simulated"]
    }
    left_out = set() if simulated_too else simulated
    rounds_of = [(c, [round_["id"] for round_, _result in c.rounds]) for c in campaigns]
    every = [
        result for c in campaigns for round_, result in c.rounds if round_["id"] not in left_out
    ]
    # A season that only bots raced gives no title either.
    raced = [c for c, ids in rounds_of if not ids or not left_out.issuperset(ids)]
    return Career(
        campaigns,
        has_simulated=bool(simulated),
        titles=sum(c.season.is_closed and c.line["position"] == 1 for c in raced if c.line),
        wins=sum(result["place"] == 1 for result in every),
        podiums=sum(result["place"] in _PODIUM for result in every),
        poles=sum(result["pole"] for result in every),
    )
