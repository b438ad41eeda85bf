"""Players' private links, and the cards that carry them."""

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from clubsite.addresses import is_this_computer_only, site_address
from clubsite.panel.pages import Page
from league.models import Player, PrivateLink
from league.services.links import issue_private_link, revoke_private_link


class LinksPage(Page):
    @property
    def players(self) -> list[Player]:
        plays = Q(entries__season=self.season) | Q(team_entries__season=self.season)
        return list(self.league.players.filter(plays).distinct())

    def get(self, request: HttpRequest, season: str) -> HttpResponse:
        address, players = site_address(request), self.players
        links = {
            link.player_id: address + link.get_absolute_url()
            for link in PrivateLink.objects.filter(player__in=players)
        }
        return self.show(
            players=[(player, links.get(player.pk)) for player in players],
            some_lack=len(links) < len(players),
            some_have=bool(links),
            local_only=is_this_computer_only(address),
        )


class Cards(LinksPage):
    template = "paper/cards.html"
    title = _("Private links")


class PlayerLinks(LinksPage):
    template = "panel/links.html"
    title = _("Private links")

    @transaction.atomic
    def post(self, request: HttpRequest, season: str) -> HttpResponse:
        for player in self.players:
            if request.POST.get("revoke") == player.public_id:
                revoke_private_link(holder=player, actor=self.actor)
            elif request.POST.get("issue") in (player.public_id, "all"):
                issue_private_link(holder=player, actor=self.actor)
        return redirect(request.path)
