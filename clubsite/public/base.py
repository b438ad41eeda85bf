from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from clubsite.ui.lookups import revalidate_always
from clubsite.ui.static_copy import is_static_copy
from league.models import League, Season
from league.queries.seasons import league_seasons

Response = TypeVar("Response", bound=HttpResponse)


def page(view: Callable[..., Response]) -> Callable[..., Response]:
    """Read-only, and checked by its ETag on every visit, so that no cache can hold it stale."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> Response:
        response = view(request, **arguments)
        revalidate_always(request, response)
        return response

    return require_safe(wrapped)


def league_response(
    request: HttpRequest, name: str, league: League, folder: str = "public", /, **context: Any
) -> HttpResponse:
    context = {"league": league, "page": name, "static_copy": is_static_copy(), **context}
    with timezone.override(league.time_zone):
        return render(request, f"{folder}/{name}.html", context)


def season_response(
    request: HttpRequest, name: str, season: Season, **context: Any
) -> HttpResponse:
    seasons = league_seasons(season.league)
    return league_response(request, name, season.league, season=season, seasons=seasons, **context)
