"""Any two drivers, teams or players, side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from clubsite.public.base import league_response, league_view
from clubsite.public.records import wording
from clubsite.public.records.pages import careers_for, columns
from league.careers.history import Role, Who
from league.models import League

RACES_LISTED = 50


@league_view
def head_to_head_page(request: HttpRequest, league: League) -> HttpResponse:
    careers = careers_for(request, league)
    asked = [request.GET.get(name, "") for name in ("first", "second")]
    first, second = map(careers.names.get, asked)
    error = _fault(first, second) if any(asked) else ""
    context: dict[str, Any] = {"first": first, "second": second, "error": error}
    roles = list(Role)
    if first and second and not error:
        compared, roles = careers.head_to_head(first, second), [first.role]
        context |= {"compared": compared, "columns": columns(*compared.tallies)}
    lists = ((wording.MANY[role], careers.everyone(role)) for role in roles)
    context["choices"] = [(title, everyone) for title, everyone in lists if len(everyone) > 1]
    response = league_response(
        request, "records/head_to_head", league, careers=careers, listed=RACES_LISTED, **context
    )
    response.status_code = 400 if error else 200
    return response


def _fault(first: Who | None, second: Who | None) -> str:
    if not (first and second):
        return _("One of the two is not in this league. Choose both from the lists.")
    if first.role is not second.role:
        return _("Choose two drivers, two teams or two players.")
    if first == second:
        return _("%(name)s was chosen twice. Choose a rival.") % {"name": first.name}
    return ""
