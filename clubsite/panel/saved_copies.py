"""The copies that deletions and merges have saved, and bringing one back."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubsite.archives.bringing_back import bring_back
from clubsite.panel.base import PanelView
from clubsite.panel.service_forms import ServiceFormView
from league import slugs
from league.models import League, SavedCopy
from league.queries.copies import changes_undone_by, copies_open_to
from league.services.league_effects import LeagueEffects, league_effects

_CHANGES_SHOWN = 20


class SavedCopiesView(PanelView):
    template = "panel/copies/list.html"
    title = _("Saved copies")

    def get(self, request: HttpRequest) -> HttpResponse:
        by_league: defaultdict[object, list[SavedCopy]] = defaultdict(list)
        for copy in copies_open_to(self.user).select_related("league"):
            by_league[copy.league or copy].append(copy)
        return self.show(leagues=list(by_league.values()))


@dataclass(frozen=True)
class Undoing:
    undone: list[str]
    more: int
    effects: LeagueEffects


class BringBackView(ServiceFormView):
    """The page that brings a copy back. A league that is still here previews what it would lose."""

    template = "panel/copies/bring_back.html"
    title = button = _("Bring back")
    done = _("The copy was brought back.")

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.copy = get_object_or_404(copies_open_to(self.user), public_id=kwargs["copy"])
        self.previews = self.in_league

    @property
    def in_league(self) -> bool:
        return self.copy.league_id is not None

    @cached_property
    def league(self) -> League:
        assert self.copy.league is not None, "it is asked for only in a league"
        return self.copy.league

    def context(self) -> dict[str, Any]:
        return {"copy": self.copy}

    def prepare(self, form: forms.Form) -> None:
        if not self.in_league and League.objects.filter(slug=self.copy.league_slug).exists():
            form.fields["slug"] = forms.CharField(
                label=_("Address"),
                max_length=slugs.MAX_LENGTH,
                help_text=_("Another league has taken the one that it had."),
            )

    def outcome(self, values: dict[str, Any]) -> Undoing:
        since = changes_undone_by(self.copy)
        more, undone = max(since.count() - _CHANGES_SHOWN, 0), [*map(str, since[:_CHANGES_SHOWN])]
        return Undoing(undone, more, league_effects(self.league, lambda: self.perform(values)))

    def perform(self, values: dict[str, Any]) -> None:
        bring_back(copy=self.copy, actor=self.actor, **values)

    def back_url(self) -> str:
        return reverse("admin:saved_copies")

    def next_url(self) -> str:
        return reverse("admin:index")
