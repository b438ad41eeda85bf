"""The panel's first page, and starting or removing a league."""

import zoneinfo
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from clubsite.panel.fields import name_field
from clubsite.panel.next_steps import next_steps, setting_up
from clubsite.panel.pages import Page
from clubsite.panel.tasks import Task
from league.models import League
from league.queries.access import leagues_run_by
from league.queries.seasons import newest_first
from league.services.leagues import create_league, delete_league
from league.services.seasons import create_season
from races.web.queries import on_show


class Home(Page):
    template = "panel/home.html"
    title = _("Your leagues")

    def get(self, request: HttpRequest) -> HttpResponse:
        leagues = leagues_run_by(self.user).order_by("is_demo", "name").prefetch_related("seasons")
        return self.show(
            leagues=[self._summary(league) for league in leagues],
            has_own=any(not league.is_demo for league in leagues),
        )

    def _summary(self, league: League) -> dict[str, Any]:
        seasons = newest_first(league.seasons.all())
        live = [season for season in seasons if not season.is_closed] or seasons[:1]
        return {
            "league": league,
            "live": [(season, next_steps(season)) for season in live],
            "friendlies": on_show(league).filter(race__round=None),
            "closed": [season for season in seasons if season not in live],
        }


class NewLeagueForm(forms.Form):
    name = name_field(_("Name of the league"), widget=forms.TextInput({"autofocus": True}))
    season = name_field(_("First season"))
    is_public = forms.BooleanField(
        label=_("Anyone may see its pages"),
        required=False,
        help_text=_("You can change this later."),
    )
    # The browser fills this in.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))


class NewLeague(Task):
    title = _("Start a league")
    form_class = NewLeagueForm
    button = _("Continue")
    done = _("The league is ready.")

    def initial(self) -> dict[str, Any]:
        return {"season": str(timezone.localdate().year), "is_public": True}

    def perform(self, values: dict[str, Any]) -> None:
        zone = (
            values["time_zone"] if values["time_zone"] in zoneinfo.available_timezones() else "UTC"
        )
        league = create_league(
            name=values["name"],
            is_public=values["is_public"],
            time_zone=zone,
            language=get_language() or "en",
            actor=self.actor,
        )
        self.created = create_season(league=league, name=values["season"], actor=self.actor)

    def next_url(self) -> str:
        return setting_up(self.created)


class RemoveDemo(Page):
    def post(self, request: HttpRequest, league: str) -> HttpResponse:
        if not self.league.is_demo:
            raise Http404
        delete_league(league=self.league, actor=self.actor)
        messages.success(request, _("The demo is gone, and will not come back."))
        return redirect("admin:index")
