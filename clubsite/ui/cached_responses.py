"""Whole responses, cached for as long as their league is unchanged."""

import functools
import hashlib
from collections.abc import Callable

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.cache import set_response_etag
from django.utils.translation import get_language

from clubsite.ui.caching import get_or_compute
from clubsite.ui.static_copy import is_static_copy
from league.models import League, Season

# The ORM takes several times as long to build this query as the database takes to answer it.
_STAMP = f"SELECT stamp FROM {League._meta.db_table} WHERE slug = %s AND is_public"  # noqa: S608


def cached_response(
    request: HttpRequest,
    league: str,
    after: int | None,
    find: Callable[[], Season],
    make: Callable[[Season], HttpResponse],
) -> HttpResponse:
    """Cache a response that is the same for all who may see it. `find` checks that they may."""
    find = functools.cache(find)
    if is_static_copy():
        return make(find())
    _replace_query(request, f"after={after}" if after else "")
    # Read first, so that a response may be newer than its key but never older.
    stamp = _public_stamp(request, league) or find().league.stamp
    parts = (settings.RELEASE, get_language() or "", stamp, request.build_absolute_uri())
    key = hashlib.blake2s(" ".join(parts).encode()).hexdigest()
    content, kind, etag = get_or_compute(key, lambda: _parts(make(find())))
    return HttpResponse(content, kind, headers={"ETag": etag})


def _replace_query(request: HttpRequest, query: str) -> None:
    """Replace the query, so that a tracking tag reaches neither the key nor the cached page."""
    if request.META.get("QUERY_STRING", "") != query:
        request.META["QUERY_STRING"] = query
        request.GET = QueryDict(query)


def _public_stamp(request: HttpRequest, league: str) -> str | None:
    """Return a public league's stamp by one raw query, if the visitor has no credentials."""
    if settings.SESSION_COOKIE_NAME in request.COOKIES or "HTTP_AUTHORIZATION" in request.META:
        return None
    # This query tests a persistent connection as well as Django's own would, and saves that trip.
    connection.health_check_done = True
    try:
        with connection.cursor() as cursor:
            cursor.execute(_STAMP, [league])
            return next(iter(cursor.fetchone() or ()), None)
    except Error:
        # The long way connects afresh, and raises the error if that does not cure it.
        connection.close()
        return None


def _parts(response: HttpResponse) -> tuple[bytes, str, str]:
    set_response_etag(response)
    return response.content, response["Content-Type"], response["ETag"]
