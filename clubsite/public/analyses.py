"""A race's analysis, as its job stored it: a chart, and each driver's costliest decision."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from clubsite.public.base import league_response, page
from clubsite.public.replays import heading, label_of, visible_race
from engine.analysis.shapes import PARTS, Mistake, Part, Split, read_split
from engine.analysis.wording import describe, name_way
from engine.boards.board import Board
from engine.boards.reading import load_board
from engine.drawing.closeups import draw_closeup, shared_scenery
from engine.drawing.svg import Marker
from races.models import Analysis, Race
from races.web.names import driver_names

# For each car, its own turns in which a bot or standing orders decided, from 1.
Turns = dict[int, set[int]]


class Bar(NamedTuple):
    """One bar of the chart, placed in hundredths of the chart's width and written for SVG."""

    part: Part
    turns: float
    x: str
    width: str
    is_cut: bool


@page
def analysis_page(request: HttpRequest, league: str, race_id: str) -> HttpResponse:
    race = visible_race(request, league, race_id)
    analysis = Analysis.objects.filter(race=race, due_at=None).first()
    if not (analysis and analysis.cars):
        failed = bool(analysis)
        return league_response(request, "analysis", race.league, **heading(race), failed=failed)
    board = load_board(race.board)
    racing = [read_split(analysis.cars[placing["car"]]) for placing in race.classification]
    laps = list(map(read_split, analysis.qualifying_laps))
    statuses = {placing["car"]: placing["status"] for placing in race.classification}
    # Only a race on the web has stand-ins, and only it has fair dice.
    in_race = _stand_ins(race.events.values_list("event", flat=True) if race.fair_dice else ())
    in_laps = {lap["car"]: _stand_ins(lap["events"]).get(0, set()) for lap in race.qualifying_laps}
    return league_response(
        request,
        "analysis",
        race.league,
        **heading(race),
        # The renderer escapes all text itself.
        scenery=SafeString(shared_scenery(board, gettext)),
        racing=[
            row | {"status": statuses[row["split"].car]}
            for row in _rows(race, board, racing, in_race)
        ],
        qualifying=_rows(race, board, laps, in_laps),
    )


def _stand_ins(events: Iterable[Mapping[str, Any]]) -> Turns:
    begun: Counter[int] = Counter()
    found: Turns = {}
    for event in events:
        if event["event"] == "turn_began":
            begun[event["car"]] += 1
        elif event.get("by"):
            found.setdefault(event["car"], set()).add(begun[event["car"]])
    return found


def _rows(
    race: Race, board: Board, splits: Sequence[Split], stand_ins: Turns
) -> list[dict[str, Any]]:
    shown, names = [split.rounded(1) for split in splits], driver_names(race)
    # A crash's price would flatten every other bar.
    sizes = [getattr(s, part) for s in shown if not s.crashed for part in PARTS]
    least, most = min([-1, *sizes]), max([1, *sizes])
    zero = 100 * least / (least - most)

    def bar(part: Part, turns: float) -> Bar:
        length = 100 * min(max(turns, least), most) / (most - least)
        is_cut = not least <= turns <= most
        return Bar(part, turns, f"{zero + min(length, 0):.1f}", f"{abs(length):.1f}", is_cut)

    return [
        {
            "name": names[split.car],
            "colour": race.crews[split.car]["colour"],
            "split": split,
            "stood_in": stand_ins.get(split.car, set()),
            "zero": f"{zero:.1f}",
            "bars": [bar(part, getattr(split, part)) for part in PARTS],
            "sentences": describe(split.costliest),
            "ways": _ways(race, board, split.car, split.costliest) if split.costliest else [],
        }
        for split in shown
    ]


def _ways(race: Race, board: Board, car: int, mistake: Mistake) -> list[dict[str, str]]:
    """Draw the chosen and the better way of a mistake. A pit stop has nothing to draw."""
    if mistake.kind == "service":
        return []
    cars = [Marker(cell, "", "#8a93a3") for cell in mistake.cars]
    cars.append(Marker(mistake.cell, label_of(race, car), race.crews[car]["colour"]))
    ways = []
    for kind, way, template in (
        ("chosen", mistake.chosen, gettext("Chosen: %(way)s")),
        ("better", mistake.better, gettext("Better: %(way)s")),
    ):
        caption = template % {"way": name_way(mistake, way).render(gettext)}
        picture = SafeString(draw_closeup(board, mistake, way, cars, caption))
        ways.append({"kind": kind, "caption": caption, "picture": picture})
    return ways
