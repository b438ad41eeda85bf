"""Players' email addresses are never public."""

import html
import re

import pytest
from django.test import Client
from django.urls import Resolver404, resolve

from league.models import Heat
from league.services import leagues
from league.services.links import issue_private_link
from tests.clubsite.api.script import Script, furnish


@pytest.mark.slow
def test_no_page_feed_or_reply_that_links_lead_to_holds_an_address(client, club):
    leagues.update_league(league=club.league, connects=True, actor=club.actor)
    club.league.players.update(email="mailbox@example.org")
    furnish(club)
    pat, api = club.league.players.first(), f"/api/v1/leagues/{club.league.slug}/"
    links = [
        issue_private_link(holder=each, actor=club.actor)
        for each in (pat, Heat.main(club.round(2)))
    ]
    waiting = ["/", *(each.get_absolute_url() for each in (pat, *links)), club.api]
    waiting += [f"{api}players/", f"{api}players/{pat.public_id}/", f"{club.api}entries/"]
    token = Client(headers={"Authorization": f"Bearer {Script(client, club).secret}"})
    seen = {"api:schema", "api:docs"}
    for address in waiting:
        try:
            kind = resolve(address.partition("?")[0]).view_name
        except Resolver404:
            continue
        if (kind := kind + address.partition(".")[2]) in seen or kind.startswith("admin:"):
            continue
        seen.add(kind)
        body = (token if address.startswith("/api/") else client).get(address).getvalue()
        assert b"mailbox" not in body, address
        found = re.findall(r'"(?:http://testserver)?(/[^"#\s]*)"', body.decode(errors="replace"))
        waiting += map(html.unescape, found)
    assert seen >= {"pages:standings", "records:player", "links:player", "links:marshal"}
    assert len(seen) > 20
