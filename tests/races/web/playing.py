"""Short ways to set a race up on the web, and to play it."""

import datetime as dt
from unittest import mock

from django.utils import timezone

from engine import load_board
from league.models import Heat
from league.services import leagues, rounds
from league.tasks import handle_changes
from races.web.models import Decision
from races.web.people import Person
from races.web.queries import open_decisions, web_races
from races.web.scene import watching
from races.web.services import opening
from races.web.services.deciding import Answer, decide
from races.web.services.stand_ins import bots_answer
from races.web.tasks import run_web_races
from tests.races.bots import SMALL


def switch_on(club):
    leagues.update_league(league=club.league, races_on_web=True, actor=club.actor)


def catch_up():
    handle_changes()
    run_web_races()


def with_secret(secret):
    """The same secret and words give the same race."""
    return mock.patch.object(opening, "new_secret", return_value=secret)


def open_round(club, *, number=1, bots_for="", laps=1, board=SMALL, secret="test", **timing):
    """In the usual club, Pat drives for Ana and Bo, and Sam for Cleo and Dev."""
    switch_on(club)
    rounds.update_round(round_=club.round(number), laps=laps, actor=club.actor)
    with with_secret(secret):
        web = opening.open_round(
            heat=Heat.main(club.round(number)),
            board=load_board(board),
            timing=opening.Timing(**timing),
            bots_for=list(map(club.named, bots_for.split())),
            actor=club.actor,
        )
    return Playing(web)


def open_friendly(club, players="Pat Sam", *, bots=0, rules, board=SMALL, secret="test", **timing):
    """`players` are names with spaces between, or the players themselves."""
    switch_on(club)
    if isinstance(players, str):
        players = [club.league.players.get(name=name) for name in players.split()]
    with with_secret(secret):
        web = opening.open_friendly(
            league=club.league,
            board=load_board(board),
            players=players,
            bots=bots,
            rules=rules,
            timing=opening.Timing(**timing),
            actor=club.actor,
        )
    return Playing(web)


class Playing:
    """Runs the job after everything that it does, as a worker would."""

    def __init__(self, web):
        self.key = web.pk
        run_web_races()

    @property
    def web(self):
        return web_races().get(pk=self.key)

    @property
    def race(self):
        return self.web.race

    @property
    def stage(self):
        return self.race.stage

    @property
    def open(self):
        return open_decisions(self.web)

    @property
    def due(self):
        return self.open[0]

    def seat(self, name):
        return next(seat for seat in self.web.seats.all() if str(seat) == name)

    def person(self, name):
        return Person(self.race.league.players.get(name=name))

    def scene(self, player=None):
        return watching(self.web, player and self.person(player))

    def sensible(self, decision=None):
        """What a decent player would answer."""
        answer = bots_answer(self.web, decision or self.due)
        return Answer(answer.option, confirmed=True, car=answer.car)

    def send(self, answer=None, *, decision=None, person=None):
        """With no job after it."""
        decision = decision or self.due
        answer = Answer(answer) if isinstance(answer, str) else answer or self.sensible(decision)
        person = person or Person(decision.seat.player)
        decide(web=self.web, turn=decision.turn, answer=answer, person=person)

    def play(self, answer=None, **options):
        self.send(answer, **options)
        run_web_races()

    def until(self, stage, kind=None, name=None):
        """Play sensibly up to a stage, and then up to a kind of decision, or a driver's."""
        while self.stage != stage or (
            self.open
            and (kind not in (None, self.due.kind) or name not in (None, str(self.due.seat)))
        ):
            assert self.open, f"{self.stage}: nobody is to play. {self.race.error}"
            self.play()
        return self

    def do(self, service, **arguments):
        service(web=self.web, **arguments)
        run_web_races()

    def run_out(self):
        """Lets the time of every open decision run out, with no job after it."""
        past = timezone.now() - dt.timedelta(seconds=1)
        Decision.objects.filter(web=self.key, made_at=None).update(deadline=past)
        web_races().filter(pk=self.key).update(watched_at=timezone.now())
