"""`result.published`, `.corrected` and `.withdrawn`, or one `results.imported` for many."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubsite.api.results import RowSerializer
from clubsite.templatetags.standings import points, status_name
from clubsite.webhooks.notices import Notice, round_facts, season_facts, table_line
from league.models import Change, Heat, League, ResultVersion, Round, Ruling, Season
from league.models.rulings import CHANGES_ORDER
from league.queries.results import Classified, classify, public_versions
from league.scoring.rows import Kind, Status

Code = Change.Code
# With more rounds than this at one go, they are summed up in one message.
ROUNDS_TOLD_APART = 3
_OF_A_HEAT = (Code.RESULT_PUBLISHED, Code.RESULT_CORRECTED, Code.RESULT_WITHDRAWN)
_OF_A_RULING = (Code.RULING_ISSUED, Code.RULING_WITHDRAWN)


def notices(league: League, changes: Sequence[Change]) -> Iterator[Notice]:
    stories = _by_heat(changes)
    versions = (
        public_versions()
        .filter(heat__public_id__in=stories)
        .exclude(heat__round__status=Round.Status.CANCELLED)
        .select_related("heat__round__circuit", "heat__round__season__league")
        .order_by("heat__round__season", "heat__round__number", "heat", "number")
    )
    latest = {version.heat: version for version in versions}
    rounds = list(dict.fromkeys(heat.round for heat in latest))
    if len(rounds) > ROUNDS_TOLD_APART:
        yield _summary(league, rounds, changes[-1])
    else:
        yield from (_result(version, stories[heat.public_id]) for heat, version in latest.items())


def _by_heat(changes: Sequence[Change]) -> dict[str, list[Change]]:
    stories = defaultdict(list)
    for change in changes:
        if change.code in _OF_A_HEAT:
            stories[change.arguments["id"]].append(change)
        elif change.code in _OF_A_RULING:
            for heat in _heats_reordered_by(change.arguments["id"]):
                stories[heat].append(change)
    return stories


def _heats_reordered_by(ruling_id: str) -> set[str]:
    ruling = Ruling.objects.filter(public_id=ruling_id, effect__in=CHANGES_ORDER).first()
    if not ruling:
        return set()
    heats = Heat.objects.filter(
        round=ruling.round,
        versions__state=ResultVersion.State.PUBLISHED,
        **{f"versions__rows__{ruling.competitor.side}": ruling.competitor},
    )
    heats = heats.filter(pk=ruling.heat_id) if ruling.heat_id else heats.filter(kind=Kind.RACE)
    return set(heats.values_list("public_id", flat=True))


def _result(version: ResultVersion, story: Sequence[Change]) -> Notice:
    heat, round_, season = version.heat, version.heat.round, version.heat.round.season
    rows = [] if version.withdrawn_at else classify(season, version.rows.all())
    reason = story[-1].arguments["reason"]
    first = next((change.code for change in story if change.code in _OF_A_HEAT), None)
    if version.withdrawn_at:
        event, title = "result.withdrawn", _("Result withdrawn. %(race)s")
    # Whoever never heard of the result has nothing to correct.
    elif first == Code.RESULT_PUBLISHED:
        event, title, reason = "result.published", _("The result is in. %(race)s"), ""
    else:
        event, title = "result.corrected", _("Result corrected. %(race)s")
    race = round_ if (heat.kind, heat.table) == (Kind.RACE, "") else f"{round_} · {heat}"
    lines = [reason]
    if rows:
        lines += [
            _("This result is provisional.") if version.provisional else "",
            version.note,
            _("This race was simulated.") if version.simulated else "",
        ]
    return Notice(
        event,
        story[-1].made_at,
        {
            "round": round_facts(round_),
            "heat": {"id": heat.public_id, "kind": heat.kind, "table": heat.table},
            "version": version.number,
            "provisional": version.provisional,
            "simulated": version.simulated,
            "note": version.note,
            "reason": reason,
            "results": RowSerializer(rows, many=True).data,
        },
        round_.get_absolute_url(),
        title % {"race": race},
        list(filter(None, lines)),
        {str(heat): [_line(each) for each in rows]},
        season=season,
        subject=f"result:{heat.public_id}",
    )


def _line(each: Classified) -> str:
    row = each.row
    status = "" if row.status == Status.FINISHED else status_name(row.status)
    scored = points(each.points) if each.points else ""
    return table_line(row.position, row.driver, row.team, status, scored)


def _summary(league: League, rounds: Sequence[Round], last: Change) -> Notice:
    by_season: defaultdict[Season, list[Round]] = defaultdict(list)
    for round_ in rounds:
        by_season[round_.season].append(round_)
    seasons = list(by_season)[::-1]
    title = ngettext(
        "New results for %(count)s round", "New results for %(count)s rounds", len(rounds)
    )
    return Notice(
        "results.imported",
        last.made_at,
        {
            "seasons": [
                season_facts(season) | {"rounds": list(map(round_facts, by_season[season]))}
                for season in seasons
            ]
        },
        league.get_absolute_url(),
        title % {"count": len(rounds)},
        [season.name for season in seasons],
    )
