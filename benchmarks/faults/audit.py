"""Compares the database with what the clients were told."""

import json
from collections import Counter
from collections.abc import Iterator

from benchmarks.faults.clients import Client, Night, Receiver
from clubsite.models import Delivery
from league.models import Change, ResultVersion, Round, Season, StoredStandings
from league.queries.standings import season_facts, seasons_behind
from league.snapshots.build import build_snapshot
from qualifying.models import GridSlot, Lap, PitDraft, PitTurn
from races.web.queries import under_way


def owed() -> dict[str, int]:
    counts = {
        "changes": Change.objects.exclude(due_at=None).count(),
        "standings": seasons_behind().count(),
        "webhooks": Delivery.objects.exclude(due_at=None).count(),
        "pit choices": PitDraft.objects.filter(opened=False).count(),
        "races on the web": under_way().count(),
    }
    return {name: number for name, number in counts.items() if number}


def faults(clients: list[Client], receiver: Receiver) -> Iterator[str]:
    if left := owed():
        yield f"Jobs are still owed: {left}"
    for client in clients:
        yield from client.faults
        rounds = {r.public_id: r for r in Round.objects.filter(season__league__slug=client.league)}
        if rounds.keys() != client.nights.keys():
            yield f"{client.league}: {len(rounds)} rounds, of {len(client.nights)} acknowledged"
            continue
        for public_id, night in client.nights.items():
            if (stored := _as_stored(rounds[public_id])) != night:
                yield f"{client.league}: told {night}, but it holds {stored}"
        yield from _doubled(client)
    for season in Season.objects.all():
        stored = StoredStandings.objects.filter(season=season).first()
        if not stored or stored.snapshot != json.loads(
            json.dumps(build_snapshot(season_facts(season)))
        ):
            yield f"The stored standings of {season} differ from a fresh computation"
    yield from _unannounced(receiver)


def _as_stored(round_: Round) -> Night:
    turns = PitTurn.objects.filter(draft__heat__round=round_).exclude(stand=None)
    laps = Lap.objects.filter(runner__session__heat__round=round_)
    rolls = dict(laps.values_list("runner__driver__name", "rolls"))
    grid = GridSlot.objects.filter(session__heat__round=round_).order_by("position")
    gridded = list(grid.values_list("runner__driver__name", flat=True))
    return Night(
        season=round_.season.slug,
        stands=dict(turns.values_list("number", "stand")),
        rolls=rolls,
        grid_set=bool(gridded) and gridded == sorted(rolls, key=rolls.__getitem__),
        orders=[
            list(version.rows.order_by("position").values_list("driver__name", flat=True))
            for version in ResultVersion.objects.filter(heat__round=round_).order_by("number")
        ],
        scheduled=PitDraft.objects.filter(heat__round=round_, window_hours=24).exists(),
    )


def _doubled(client: Client) -> Iterator[str]:
    nights = client.nights.values()
    logged = Counter(
        Change.objects.filter(league__slug=client.league).values_list("code", flat=True)
    )
    told = {
        Change.Code.SEASON_CREATED: len({night.season for night in nights}),
        Change.Code.ROUND_ADDED: len(nights),
        Change.Code.PITS_OPENED: len(nights),
        Change.Code.STAND_TAKEN: sum(len(night.stands) for night in nights),
        Change.Code.LAP_RECORDED: sum(len(night.rolls) for night in nights),
        Change.Code.RESULT_PUBLISHED: sum(bool(night.orders) for night in nights),
        Change.Code.RESULT_CORRECTED: sum(bool(night.orders[1:]) for night in nights),
    }
    for code, times in told.items():
        if logged[code] != times:
            yield f"{client.league}: {code} acknowledged {times} times, logged {logged[code]}"


def _unannounced(receiver: Receiver) -> Iterator[str]:
    """A message may arrive twice under one id, which is what the id is for."""
    heard: Counter[str] = Counter()
    firsts: Counter[str] = Counter()
    for message in receiver.received.values():
        about = message["data"]
        rounds = [r for season in about.get("seasons", ()) for r in season["rounds"]]
        heard.update(each["id"] for each in rounds or [about["round"]])
        firsts.update([about["round"]["id"]] if message["type"] == "result.published" else [])
    raced = Round.objects.filter(heats__versions__number=1).values_list("public_id", flat=True)
    if missed := set(raced) - heard.keys():
        yield f"The receiver heard nothing of {len(missed)} results"
    if firsts.total() > len(firsts):
        yield f"{firsts.total() - len(firsts)} results were announced twice, under different ids"
