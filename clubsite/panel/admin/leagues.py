import zoneinfo
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from clubsite.panel.admin.base import ServiceAdmin
from clubsite.panel.deleting_leagues import deletion_context
from league.actors import Actor
from league.models import League
from league.services import leagues


class LeagueForm(forms.ModelForm[League]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone) for zone in sorted(zoneinfo.available_timezones())],
        widget=UnfoldAdminSelectWidget,
    )

    class Meta:
        model = League
        fields = (
            *("name", "slug", "description", "is_public", "time_zone", "language"),
            *("simulates", "races_on_web", "shows_odds", "connects"),
        )
        help_texts = {"slug": _("Changing it breaks links that have already been shared.")}  # noqa: RUF012


@admin.register(League)
class LeagueAdmin(ServiceAdmin):
    league_lookup = "pk"
    form = LeagueForm
    list_display = ("name", "slug", "is_public")
    deleting_template = "panel/copies/delete_leagues.html"

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:new_league")

    @admin.action(description=_("Delete"))
    def delete_selected(self, request: HttpRequest, chosen: QuerySet[League]) -> HttpResponse:
        match list(chosen):
            case [league] if league.began_as_demo and not league.is_demo:
                return redirect("admin:delete_league", league.slug)
        return super().delete_selected(request, chosen)

    def deleting_context(self, chosen: QuerySet[League]) -> dict[str, Any]:
        return {"going": [deletion_context(league) for league in chosen]}

    def apply(self, stored: League, values: dict[str, Any], actor: Actor) -> League:
        leagues.update_league(league=stored, actor=actor, **values)
        return stored

    def remove(self, stored: League, actor: Actor) -> None:
        leagues.delete_league(league=stored, actor=actor)
