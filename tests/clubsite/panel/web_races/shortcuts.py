"""Short ways to reach a race's pages."""

from dataclasses import replace

from django.urls import reverse

from engine.rules import WEB
from league.services.links import issue_private_link
from races.web.queries import web_races
from tests.clubsite.forms import visit
from tests.races.web.playing import Playing

# Straight to the grid, for one lap.
QUICK = replace(WEB, laps=1, weather=False, tyre_choice=False)


def latest():
    return Playing(web_races().first())


def page_of(client, name, playing, *more):
    return visit(client, name, playing.race.league.slug, playing.race, *more)


def press(client, playing, do, **more):
    address = reverse("admin:steward", args=[playing.race.league.slug, playing.race.public_id])
    return client.post(address, {"do": do, **more}, follow=True)


def link(club, name):
    player = club.league.players.get(name=name)
    return issue_private_link(holder=player, actor=club.actor).get_absolute_url()
