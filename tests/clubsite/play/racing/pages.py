"""The race page as a browser with no script has it."""

import re
from html import unescape

from django.urls import reverse

from league.services import leagues
from races.web.tasks import run_web_races
from tests.clubsite.forms import _Fields, words


def link(playing, player):
    secret = playing.race.league.players.get(name=player).link.secret
    return reverse("links:race", args=[secret, playing.race.public_id])


def due_link(playing):
    return link(playing, playing.due.seat.player.name)


def make_private(club):
    leagues.update_league(league=club.league, is_public=False, actor=club.actor)


def said(page):
    return unescape(words(page))


def decision_form(page):
    return re.search(r'<form method="post" id="decision".*?</form>', page.text, re.DOTALL)[0]


def options(page):
    return re.findall(r'name="option" value="([^"]+)"', decision_form(page))


def answer(page, **typed):
    """Sends the decision's form. Gives the page once the worker has done its part."""
    fields, address = _Fields(), page.request["PATH_INFO"]
    fields.feed(decision_form(page))
    reply = page.client.post(address, fields.values | typed)
    run_web_races()
    return page.client.get(reply.url) if reply.status_code == 302 else reply


def between_turns(client, playing, player, do, *, car=None, **typed):
    seat = playing.seat(car or player).public_id
    return client.post(link(playing, player), {"do": do, "seat": seat, **typed}, follow=True)
