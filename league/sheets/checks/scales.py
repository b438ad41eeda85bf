"""Works out finishing places from a sheet that holds only points, on whatever scale."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from league.scoring.points import Points, rounded
from league.scoring.rows import CLASSIFIABLE, HeatKey, Kind, Row, by_heat
from league.scoring.rules import Rules, Scale
from league.sheets.sheet import Sheet
from league.words import Message
from league.words import gettext_noop as _

Places = Mapping[Points, int]

_PODIUM = {1, 2, 3}
# How many of a sheet's fullest races are tried as its scale.
_MOST_CANDIDATES = 20
# With more figures than this off the scale, a race was scored on another one.
_MOST_ADJUSTED = 2


def with_places(sheet: Sheet, rules: Rules) -> Sheet:
    """Return the sheet with a position for each row whose points show one, and notes on the rest.

    Places come from the scale that the sheet uses. In a heat that is off it, as with a bonus or
    double points, they come from the order of the points, where that can be trusted.
    """
    heats, own = _heats_of_points(sheet.rows), own_scale(sheet.rows, rules)
    places: dict[HeatKey, Places] = {}
    off_scale, unsure = [], []
    for key, rows in heats.items():
        scored = _scored(rows)
        scale = own if own and key[1] == Kind.RACE else _payouts(rows, rules)
        if _fits(scored, scale):
            places[key] = {points: scale.index(points) + 1 for points in scored}
        else:
            places[key] = _off_scale_places(scored, scale)
            off_scale.append(key[0])
        if {*places[key].values()} & _PODIUM < {n for n in _PODIUM if n <= len(scored)}:
            unsure.append(key[0])
    rows = [_placed(row, places[row.heat]) if row.heat in places else row for row in sheet.rows]
    notes = [*_notes(own, rules, off_scale, unsure), *_offer(sheet.own_rules, rules)]
    return replace(sheet, rows=rows, notes=[*sheet.notes, *notes])


def _off_scale_places(scored: Scale, scale: Scale) -> Places:
    """Return places by the order of the points, less any that a bonus or penalty may have moved.

    On 10-6-4-3, a 7 between a 10 and a 6 is as likely a third place with 3 for pole.
    """
    places = {points: scored.index(points) + 1 for points in scored if scored.count(points) == 1}
    paid = {p: scale.index(p) + 1 for p in places if scale[: len(scored)].count(p) == 1}
    adjusted = [points for points in scored if points not in paid]
    if len(adjusted) > min(len(paid), _MOST_ADJUSTED):
        return places
    left = (place for place in range(1, len(scored) + 1) if place not in paid.values())
    by_scale = paid | dict(zip(adjusted, left, strict=True))
    return {points: place for points, place in places.items() if by_scale[points] == place}


def _offer(own: Rules | None, rules: Rules) -> list[Message]:
    if own is None or (own.points, own.drop_worst) == (rules.points, rules.drop_worst):
        return []
    template = _(
        "its own figures follow %(own)s, and the scoring is %(scale)s. To score it the club's way, "
        "choose that in the review, or give it with --scoring."
    )
    return [Message("other_scale", template, own=described(own), scale=described(rules))]


def described(rules: Rules) -> Message | str:
    template = _("%(scale)s, less the worst %(dropped)s")
    scale = _written(rules.points)
    return (
        Message("scale", template, scale=scale, dropped=rules.drop_worst)
        if rules.drop_worst
        else scale
    )


def own_scale(rows: Iterable[Row], rules: Rules) -> Scale | None:
    """Return the scale that most of these races were scored on, if it is not that of the rules."""
    races = [heat for key, heat in _heats_of_points(rows).items() if key[1] == Kind.RACE]
    scored = [_scored(race) for race in races]
    payouts = [_payouts(race, rules) for race in races]
    # 6-4-3-2-1 is a scale of its own, and not a season of 10-6-4-3-2-1 that nobody ever won.
    has_winner = any(own[:1] == paid[:1] for own, paid in zip(scored, payouts, strict=True))
    best, best_fit = None, _fit(scored, payouts) if has_winner else (0, 0)
    fullest = sorted(Counter(scored).most_common(), key=lambda pair: -len(pair[0]))
    for candidate, _times in fullest[:_MOST_CANDIDATES]:
        fit = _fit(scored, [candidate] * len(scored))
        if candidate[1:] and fit > best_fit and 2 * fit[0] > len(scored):
            best, best_fit = candidate, fit
    return best


def _heats_of_points(rows: Iterable[Row]) -> dict[HeatKey, list[Row]]:
    heats = by_heat(rows)
    return {
        key: heat
        for key, heat in heats.items()
        if all(row.given_points is not None and not row.position for row in heat) and _scored(heat)
    }


def _scored(heat: Sequence[Row]) -> Scale:
    """Return the points of those who scored, from the most down."""
    given = (row.given_points or 0 for row in heat if row.status in CLASSIFIABLE)
    return tuple(sorted((points for points in given if points > 0), reverse=True))


def _payouts(heat: Sequence[Row], rules: Rules) -> Scale:
    """Return what the rules pay for each place in this heat, before pole and fastest lap."""
    scale = tuple(points + rules.start_points for points in rules.race_scale(len(heat)))
    factor = rules.multipliers.get(heat[0].round, 1)
    return tuple(p * factor for p in (scale if heat[0].kind == Kind.RACE else rules.sprint_points))


def _fits(scored: Scale, scale: Scale) -> bool:
    times = Counter(scale)
    return len(set(scored)) == len(scored) and all(times[points] == 1 for points in scored)


def _fit(races: Sequence[Scale], scales: Sequence[Scale]) -> tuple[int, int]:
    """Count the races that fit their scale, and then those that skip none of its places.

    One race that skips a place proves nothing, since a guest may have taken it.
    """
    fitting = [(own, scale) for own, scale in zip(races, scales, strict=True) if _fits(own, scale)]
    return len(fitting), max(1, sum(own == scale[: len(own)] for own, scale in fitting))


def _placed(row: Row, places: Places) -> Row:
    place = places.get(row.given_points or 0) if row.status in CLASSIFIABLE else None
    return replace(row, position=place)


def _notes(
    own: Scale | None, rules: Rules, off_scale: list[int], unsure: list[int]
) -> list[Message]:
    notes = []
    if own:
        template = _(
            "its points run %(own)s, but the scoring's run %(scale)s. They are kept, and give the "
            "places. Change the scoring if later races are to be scored as these were."
        )
        notes.append(
            Message("own_scale", template, own=_written(own), scale=_written(rules.points))
        )
    if off_scale:
        template = _(
            "the points of these rounds are off the scale, so places follow their order: "
            "%(rounds)s."
        )
        notes.append(Message("off_scale", template, rounds=_listed(off_scale)))
    if unsure:
        template = _(
            "the points of these rounds do not show the whole podium: %(rounds)s. Import their "
            "places to count every win and podium."
        )
        notes.append(Message("podium_unknown", template, rounds=_listed(unsure)))
    return notes


def _written(scale: Scale) -> str:
    return "-".join(str(rounded(points)) for points in scale)


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(set(numbers))))
