"""Points and titles, which are taken from each season's table and never worked out again."""

from collections.abc import Iterator, Mapping

from league.careers.history import Award, Standing, Who
from league.queries.history.people import Paddock
from league.scoring.rows import STARTED, Side
from league.snapshots.shapes import LineShape, RoundShape, Snapshot, table


def season_awards(paddock: Paddock, snapshot: Snapshot) -> Iterator[Award]:
    rounds = {each["number"]: each for each in snapshot["rounds"]}
    for side in Side:
        for line in table(snapshot, side):
            if who := paddock.history.names.get(line["id"]):
                campaign = paddock.campaign(who)
                campaign.line = line
                campaign.rounds = [(rounds[each["round"]], each) for each in line["results"]]
                yield from _awards(paddock, side, who, line, rounds)


def _awards(
    paddock: Paddock, side: Side, who: Who, line: LineShape, rounds: Mapping[int, RoundShape]
) -> Iterator[Award]:
    """Yield a line's total in shares, so that a round can be left out or go to another player."""
    rules = paddock.scoring.rules(side) or paddock.scoring.drivers
    shares = _shares(line, by_average=rules.rank_by == "average")
    # Adjustments, points carried in, and wherever the club's own table differs.
    rest = line["points"] - sum(shares.values())
    title = paddock.season.is_closed and line["position"] == 1
    # A season that only bots raced gives no title either.
    by_bots = bool(rounds) and all(each["simulated"] for each in rounds.values())
    key = paddock.key
    yield Award(who.id, key, by_bots, rest, title)
    yield from (Award(who.id, key, rounds[n]["simulated"], share) for n, share in shares.items())

    if side is Side.TEAM:
        players = paddock.team_players(who)
        yield from (Award(each.id, key, by_bots, 0, team_title=title) for each in players)
    else:
        played = {number: paddock.player(who, number) for number in shares}
        for number, player in played.items():
            if player:
                yield Award(player.id, key, rounds[number]["simulated"], shares[number])
        if last := played[max(played)] if played else paddock.last_player(who):
            yield Award(last.id, key, by_bots, rest, title)
        players = list(dict.fromkeys(filter(None, (*played.values(), last))))
    standing = Standing(paddock.label.called(who), line["position"], line["points"])
    for player in players:
        paddock.campaign(player).standings.append(standing)


def _shares(line: LineShape, *, by_average: bool) -> dict[int, float]:
    """Return what each round that they took part in adds to the total."""
    results = [result for result in line["results"] if result["status"]]
    counted = sum(not result["dropped"] and result["status"] in STARTED for result in results)
    among = max(counted, 1) if by_average else 1
    return {r["round"]: 0 if r["dropped"] else r["points"] / among for r in results}
