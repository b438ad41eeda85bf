"""An import's rounds and results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext

from league.actors import Actor
from league.models import Heat, ResultRow, ResultVersion, Round, Season
from league.names import name_key
from league.queries.register import Register
from league.queries.rows import load_rows
from league.queries.rulings import penalties, standing_rulings
from league.scoring.penalties import apply_penalties
from league.scoring.rows import HeatKey, Kind, Row, by_heat, finishing_order
from league.services.importing.report import Report
from league.services.results import Opened, publish_result, same_rows, withdraw_result
from league.services.rounds import add_round, update_round
from league.sheets.sheet import Event
from league.words import Refusal
from league.words import gettext_noop as _


def take_rounds(
    season: Season, events: Mapping[int, Event], actor: Actor, report: Report
) -> dict[int, Round]:
    rounds = {round_.number: round_ for round_ in season.rounds.select_related("circuit")}
    for number, event in events.items():
        _check_same_race(number, event, rounds)
    circuits = {name_key(circuit.name): circuit for circuit in season.league.circuits.all()}
    added, changed = [], []
    for number, event in sorted(events.items()):
        round_ = rounds.get(number)
        if round_ is None:
            circuit = circuits.get(name_key(event.name))
            name = "" if circuit else event.name
            rounds[number] = add_round(
                season=season,
                number=number,
                name=name,
                circuit=circuit,
                date=event.date,
                actor=actor,
            )
            added.append(number)
            continue
        changes: dict[str, object] = {}
        if event.name and name_key(event.name) != name_key(round_.title):
            changes["name"] = event.name
        if event.date and event.date != round_.date:
            changes["date"] = event.date
        if changes:
            update_round(round_=round_, actor=actor, **changes)
            changed.append(number)
    report.changed("rounds_added", _("New rounds: %(names)s."), added)
    report.changed("rounds_changed", _("Rounds with a new name or date: %(names)s."), changed)
    return rounds


def _check_same_race(number: int, event: Event, rounds: Mapping[int, Round]) -> None:
    """A file saved before the calendar was renumbered would put its results on other races."""
    if (
        not event.name
        or number not in rounds
        or name_key(rounds[number].title) == name_key(event.name)
    ):
        return
    for other in rounds.values():
        is_the_race = name_key(other.title) == name_key(event.name) and event.date in (
            None,
            other.date,
        )
        # With no date, an unnamed round may just be a second visit to the circuit.
        if is_the_race and (event.date or rounds[number].title):
            raise Refusal(
                "round_moved",
                _(
                    "%(name)s is round %(number)s in the file, but round %(other)s in the "
                    "calendar. Renumber one of them."
                ),
                name=event.name,
                number=number,
                other=other.number,
            )


def take_results(
    rounds: Mapping[int, Round],
    rows: Sequence[Row],
    file: str,
    register: Register,
    actor: Actor,
    report: Report,
) -> None:
    season = report.season
    heats: dict[HeatKey, Heat] = {
        (heat.round.number, Kind(heat.kind), name_key(heat.table)): heat
        for heat in Heat.objects.filter(round__season=season).select_related("round")
    }
    published = ResultRow.objects.filter(
        version__heat__round__season=season, version__state=ResultVersion.State.PUBLISHED
    )
    stored = by_heat(load_rows(season, published)[0])
    ruled = penalties(season, standing_rulings(season))
    reason = gettext("Imported from %(file)s") % {"file": file}
    wanted = by_heat(rows)
    added: list[int] = []
    corrected: list[int] = []
    for key, own in sorted(wanted.items()):
        number, kind, _table = key
        table = heats[key].table if key in heats else min(row.table for row in own)
        new = sorted((replace(row, table=table) for row in own), key=finishing_order)
        old = stored.get(key, [])
        # An export holds the rows as rulings left them, and that is no correction.
        if same_rows(new, old) or same_rows(new, apply_penalties(old, ruled)):
            continue
        opened = Opened(rounds[number], heats[key].edition if key in heats else 0, kind, table)
        publish_result(
            opened=opened, rows=new, reason=reason, register=register, keep_draft=True, actor=actor
        )
        (corrected if old else added).append(number)
        if not same_rows(new, apply_penalties(new, ruled)):
            template = _(
                "Round %(round)s has a ruling on its order, which applies to the new rows too."
            )
            report.note("ruling_reapplied", template, round=number)
    replaced = [key for key in stored if key not in wanted and _is_relabelled(key, stored, wanted)]
    for key in replaced:
        opened = Opened(rounds[key[0]], heats[key].edition, key[1], heats[key].table)
        withdraw_result(opened=opened, reason=reason, actor=actor)
    report.changed("results_added", _("Results published, by round: %(names)s."), added)
    report.changed("results_corrected", _("Results corrected, by round: %(names)s."), corrected)
    withdrawn = [key[0] for key in replaced]
    report.changed(
        "results_withdrawn", _("Results replaced by other tables, by round: %(names)s."), withdrawn
    )


def _is_relabelled(
    key: HeatKey, stored: Mapping[HeatKey, list[Row]], wanted: Mapping[HeatKey, list[Row]]
) -> bool:
    """The file has this heat's drivers at a new table, so keeping both would double them."""
    drivers = {row.driver for row in stored[key]}
    return any(
        other[:2] == key[:2] and other not in stored and drivers & {row.driver for row in rows}
        for other, rows in wanted.items()
    )
