from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from clubsite.public.base import league_response, page
from clubsite.public.records.pages import career_context
from clubsite.ui.lookups import visible_league
from league.scoring.rows import Side


@page
def competitor_page(request: HttpRequest, league: str, side: Side, public_id: str) -> HttpResponse:
    found = visible_league(request.user, league)
    competitor = (
        get_object_or_404(found.drivers, public_id=public_id)
        if side is Side.DRIVER
        else get_object_or_404(found.teams, public_id=public_id)
    )
    if competitor.merged_into:
        return redirect(competitor.merged_into, permanent=True)
    return league_response(
        request,
        "competitor",
        found,
        competitor=competitor,
        other_names=competitor.aliases.exclude(name=competitor.name),
        **career_context(request, competitor),
    )
