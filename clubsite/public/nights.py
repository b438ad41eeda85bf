"""A round's qualifying, its live timing, and a circuit's records."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from clubsite.public.base import league_response, page, season_response
from clubsite.ui.lookups import visible_league, visible_season
from engine.boards.reading import load_board
from league.models import Heat, Round
from qualifying.queries.night import Night, stamp
from qualifying.queries.pits import Pits
from qualifying.queries.records import circuit_records
from races.batches.queries import reporting_batches


def _night_page(
    request: HttpRequest, name: str, league: str, season: str, round_id: str
) -> HttpResponse:
    found = visible_season(request.user, league, season)
    round_ = get_object_or_404(found.rounds.select_related("circuit"), public_id=round_id)
    # Read first, so that the page is never older than its stamp says.
    as_of = stamp(round_)
    if "stamp" in request.GET:
        return HttpResponse(as_of)
    night = Night(Heat.main(round_))
    return season_response(
        request, name, found, round=round_, night=night, pits=Pits(night), stamp=as_of
    )


@page
def qualifying_page(request: HttpRequest, **names: str) -> HttpResponse:
    return _night_page(request, "qualifying", **names)


@page
def live_page(request: HttpRequest, **names: str) -> HttpResponse:
    return _night_page(request, "live", **names)


@page
def circuit_page(request: HttpRequest, league: str, public_id: str) -> HttpResponse:
    found = visible_league(request.user, league)
    circuit = get_object_or_404(found.circuits, public_id=public_id)
    rounds = Round.objects.filter(circuit=circuit).select_related("season__league", "circuit")
    return league_response(
        request,
        "circuit",
        found,
        circuit=circuit,
        board=circuit.board and load_board(circuit.board),
        records=circuit_records(circuit),
        has_report=found.simulates and reporting_batches(circuit).exists(),
        rounds=rounds.order_by("-season", "-number"),
    )
