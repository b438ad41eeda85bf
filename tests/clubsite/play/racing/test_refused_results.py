"""A race whose result the round refuses, because a driver was banned while it was on."""

from dataclasses import replace

import pytest
from django.urls import reverse

from league.models import Ruling
from league.queries.results import live_versions
from league.queries.rows import version_rows
from league.services import results
from races.web.models import Stage
from races.web.services import stewarding
from tests.clubsite.play.racing.pages import link, said
from tests.races.web.playing import open_round

pytestmark = pytest.mark.slow


@pytest.fixture
def refused_race(club):
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.RACING)
    club.rule(Ruling.Effect.RACE_BAN, "Dev", 1)
    return playing.until(Stage.DONE)


def without_dev(club, playing):
    """The draft, as a commissioner would leave it on the result sheet."""
    heat = playing.race.heat
    rows = sorted(version_rows(club.season, live_versions(heat)[0]), key=lambda row: row.position)
    kept = [row for row in rows if row.driver != "Dev"]
    placed = [replace(row, position=position) for position, row in enumerate(kept, start=1)]
    opened = results.Opened(club.round(1), heat.edition)
    return {"opened": opened, "rows": placed, "actor": club.actor}


def test_it_is_mended_from_its_draft_and_then_no_page_calls_it_refused(panel, club, refused_race):
    league, race = club.league.slug, refused_race.race.public_id
    steward = reverse("admin:steward", args=[league, race])
    told = {
        steward: "The result was refused",
        reverse("admin:web_races", args=[league]): "Result refused",
        link(refused_race, "Pat"): "Dev is banned",
        f"/api/v1/races/{race}/": "Dev is banned",
    }
    assert all(words in said(panel.get(address)) for address, words in told.items())
    assert "Mend the result" in said(panel.get(steward))
    results.publish_result(**without_dev(club, refused_race))
    assert not any(words in said(panel.get(address)) for address, words in told.items())
    assert "The result is published." in said(panel.get(steward))


def test_trying_again_never_overwrites_a_draft_that_is_being_mended(club, refused_race):
    heat = results.save_draft(**without_dev(club, refused_race))
    refused_race.do(stewarding.resume, actor=club.actor)
    draft, published = live_versions(heat)
    assert (draft.rows.count(), published) == (3, None)
    assert "the round has another draft" in refused_race.web.trouble
