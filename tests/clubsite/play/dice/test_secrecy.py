"""Until the flag, neither the secret nor the seed leaves the server by any way."""

import logging
import re
from unittest import mock

import pytest
from django.apps import apps
from django.test import Client

from clubsite.api.tokens import issue_token
from clubsite.models import Delivery
from clubsite.tasks import send_turn_notices
from clubsite.webhooks.services import add_webhook
from engine.dice import SeededDice
from engine.records.fairness import mix
from league.models import JobFailure, User
from league.services import leagues
from league.tasks import handle_changes, send_emails
from pitboard.redaction import RedactingFormatter
from races.web.models import Stage
from races.web.tasks import run_web_races
from tests.clubsite.access.routes import served
from tests.clubsite.archives.files import export, unzipped
from tests.clubsite.erasure.test_erasure import tables_holding
from tests.clubsite.play.dice.races import own_address, with_words
from tests.races.web.playing import open_round

SECRET = "5ec2e7ab" * 8
# The seed as it would be before the word is mixed in, and as it is.
HIDDEN = (SECRET, mix(SECRET, []), SEED := mix(SECRET, ["otter"]))
_BLANK = re.compile(r"<(\w+)>")
_NAMES_A_RACE = re.compile(r"<race(_id)?>")


class Onlooker:
    """The site's owner, who also holds a write token and a player's link, and reads everything."""

    def __init__(self, club, playing):
        self.club, self.playing, self.client = club, playing, Client()
        self.client.force_login(User.objects.create_superuser("olu"))
        self.token = issue_token(league=club.league, name="All", access="write", actor=club.actor)
        self.link = club.league.players.get(name="Pat").link.secret

    def address(self, route):
        """None for a route that names something that has nothing to do with a race."""
        club, race = self.club, self.playing.race
        things = {
            "league": club.league.slug,
            "season": club.season.public_id if "/admin/" in route else club.season.slug,
            "secret": self.link,
            "seat": self.playing.seat("Ana").public_id,
            **dict.fromkeys(("race", "race_id"), race.public_id),
            **dict.fromkeys(("round", "round_id", "id"), race.round.public_id),
            "webhook": club.league.webhooks.get().public_id,
        }
        if model := re.fullmatch(r"/admin/(\w+)/(\w+)/<object_id>/change/", route):
            row = apps.get_model(*model.groups()).objects.first()
            things["object_id"] = row.pk if row else 0
        if set(_BLANK.findall(route)) <= things.keys():
            return _BLANK.sub(lambda blank: str(things[blank[1]]), route)
        assert not _NAMES_A_RACE.search(route), f"Say what fills in {route}."
        return None

    def read(self, *, everywhere=False):
        """Each reply, headers and all, by its route."""
        replies = {}
        for route, methods in served().items():
            wanted = _NAMES_A_RACE.search(route) or (everywhere and "schema" not in route)
            if wanted and "GET" in methods and (address := self.address(route)):
                keys = (self.token, self.link) if route.startswith("/api/") else ("",)
                replies[route] = "".join(self._get(address, key) for key in keys)
        return replies

    def _get(self, address, key):
        reply = self.client.get(address, headers={"Authorization": f"Bearer {key}"} if key else {})
        return (reply.serialize_headers() + reply.getvalue()).decode(errors="replace")


def holding(texts, *wanted):
    return [name for name, text in texts.items() if any(each in text for each in wanted)]


@pytest.fixture
def playing(club, settings, monkeypatch, caplog):
    settings.EMAIL_HOST = "mail.invalid"
    caplog.set_level(logging.DEBUG)
    caplog.handler.setFormatter(RedactingFormatter())
    monkeypatch.setattr("clubsite.webhooks.services.check_target", lambda url: None)
    club.league.players.update(email="pat@club.invalid")
    leagues.update_league(league=club.league, connects=True, actor=club.actor)
    add_webhook(league=club.league, name="Site", url="https://club.invalid/", actor=club.actor)
    return open_round(club, bots_for="Bo Cleo Dev", secret=SECRET, pace="slow")


def test_the_secret_and_the_seed_are_nowhere_until_the_flag(club, playing, mailoutbox, caplog):
    onlooker = Onlooker(club, playing)

    def leaks(**options):
        handle_changes()
        send_turn_notices()
        send_emails()
        texts = onlooker.read(**options) | {
            "export": b"".join(unzipped(export(club.league)).values()).decode(),
            "email": "".join(letter.message().as_string() + letter.body for letter in mailoutbox),
            "webhooks": "".join(Delivery.objects.values_list("body", flat=True)),
            "log": caplog.text,
        }
        # The hash shows that these were the real pages and messages.
        assert set(holding(texts, playing.web.hash)) >= {
            *("export", "email", "webhooks", "/<league>/races/<race_id>/dice/"),
            *("/api/v1/races/<race>/", "/admin/leagues/<league>/races/<race>/"),
        }
        assert tables_holding(*HIDDEN) == {"Secret"}
        return holding(texts, *HIDDEN)

    assert leaks() == []
    with_words(playing, "otter").until(Stage.QUALIFYING, "move")
    assert (playing.web.seed, leaks()) == (SEED, [])

    playing.until(Stage.RACING, "gear")
    decisions = f"/api/v1/races/{playing.race.public_id}/decisions/"
    script = Client(raise_request_exception=False, HTTP_AUTHORIZATION=f"Bearer {onlooker.link}")
    turn = {"turn": playing.due.turn, "option": playing.sensible().option}
    with mock.patch.object(SeededDice, "roll", side_effect=ArithmeticError):
        replies = [script.post(decisions, turn, "application/json")]
        replies.append(script.post(own_address(playing, "Pat"), turn))
        playing.run_out()
        run_web_races()
    replies += [script.post(decisions, turn, "application/json") for _twice in range(2)]
    assert [reply.status_code for reply in replies] == [500, 500, 200, 409]
    assert holding({reply: reply.text for reply in replies}, *HIDDEN) == []
    assert JobFailure.objects.exists()
    assert "A job failed on web race" in caplog.text
    assert caplog.text.count("Traceback") >= 3
    run_web_races()
    assert leaks(everywhere=True) == []

    playing.until(Stage.DONE)
    after = onlooker.read()
    for revealed in (SECRET, SEED):
        assert set(holding(after, revealed)) >= {
            *("/<league>/races/<race_id>/dice/", "/link/<secret>/races/<race_id>/dice/"),
            *("/<league>/races/<race_id>/record.json", "/api/v1/races/<race>/record/"),
        }
