import datetime as dt
import secrets
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import load_board
from engine.boards.board import Board
from engine.bots.orders import Aim
from engine.racing.setup import Setup
from engine.records.fairness import mix
from engine.rules import RuleSet, read_rules
from league import limits
from league.models import Driver, Player, Team
from league.models.base import Identified
from qualifying.wording import FAILURE_NAMES, TYRE_NAMES, WEATHER_NAMES
from races.models import Race
from races.web.clock import Clock
from races.web.documents import read_stored_setup

Stage = Race.Stage
UNDER_WAY = (Stage.BUILDING, Stage.QUALIFYING, Stage.TYRES, Stage.RACING)


class WebRace(models.Model):
    """What a race needs besides when people play it. Its stage and its events are the race's."""

    class Purpose(models.TextChoices):
        ROUND = "round", _("League round")
        FRIENDLY = "friendly", _("Friendly")
        PRACTICE = "practice", _("Practice")

    class Pace(models.TextChoices):
        LIVE = "live", _("Live, in one sitting")
        SLOW = "slow", _("Slow, over days or weeks")

    race = models.OneToOneField(Race, models.CASCADE, related_name="web")
    purpose = models.CharField(max_length=10, choices=Purpose.choices)
    # A round's follow its season until the grid is formed.
    rules = models.JSONField()
    laps = models.PositiveSmallIntegerField()
    has_stopwatch = models.BooleanField(default=True)

    pace = models.CharField(max_length=4, choices=Pace.choices, default=Pace.LIVE)
    turn_seconds = models.PositiveIntegerField(null=True)
    # In the league's time zone.
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    # With none, it starts once every car is built.
    starts_at = models.DateTimeField(null=True)
    # For the links in its emails.
    site_address = models.CharField(max_length=200, blank=True)

    # Of the secret. The words are fixed when the cars are built, before any die is rolled.
    hash = models.CharField(max_length=64)
    words = models.JSONField(default=list)
    # The d20s for the weather and the grid, by their stream.
    draws = models.JSONField(default=dict)
    qualifying_weather = models.CharField(max_length=10, choices=WEATHER_NAMES, blank=True)
    race_weather = models.CharField(max_length=10, choices=WEATHER_NAMES, blank=True)

    # Derived from the events, so that no turn has to go through them all. See `track`.
    bookmarks = models.JSONField(default=dict)
    # Raised by every change that a watcher could see.
    revision = models.PositiveIntegerField(default=0)
    turns = models.PositiveIntegerField(default=0)
    paused_at = models.DateTimeField(null=True)
    # Whether its result has gone to its round. What becomes of it there is not followed.
    is_published = models.BooleanField(default=False)
    # When a job last saw the clock running. A long gap means that the server was off.
    watched_at = models.DateTimeField(default=timezone.now)
    # When a job should next see whether the race can go on to its next stage.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return str(self.race.round or f"{self.get_purpose_display()}: {self.circuit_name}")

    def get_absolute_url(self) -> str:
        return reverse("racing:watch", args=[self.race.league.slug, self.race.public_id])

    @property
    def is_under_way(self) -> bool:
        return self.race.stage in UNDER_WAY

    @property
    def board(self) -> Board:
        return load_board(self.race.board)

    @property
    def circuit_name(self) -> str:
        return self.board.name or gettext("Unnamed circuit")

    @property
    def rule_set(self) -> RuleSet:
        return read_rules(self.rules)

    @cached_property
    def setup(self) -> Setup:
        """From the grid on."""
        return read_stored_setup(self.race.setup, self.race.board)

    @property
    def seed(self) -> str:
        """Whoever has it knows every roll to come."""
        return mix(self.secret.text, self.words)

    @property
    def clock(self) -> Clock:
        return Clock(ZoneInfo(self.race.league.time_zone), self.quiet_from, self.quiet_until)

    @property
    def turn_limit(self) -> dt.timedelta | None:
        return dt.timedelta(seconds=self.turn_seconds) if self.turn_seconds else None


def new_secret() -> str:
    return secrets.token_hex(32)


class Secret(models.Model):
    """In a table of its own, which no page reads and no league's export holds."""

    web = models.OneToOneField(WebRace, models.CASCADE, related_name="secret")
    text = models.CharField(max_length=64, default=new_secret)
    # Stands for a private link, for a visitor to the demo.
    guest_link = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"The secret of race {self.web_id}"


class Seat(Identified):
    """One car, and whoever drives it."""

    web = models.ForeignKey(WebRace, models.CASCADE, "seats")
    # Only in a league round.
    driver = models.ForeignKey(Driver, models.SET_NULL, "+", null=True)
    team = models.ForeignKey(Team, models.SET_NULL, "+", null=True)
    player = models.ForeignKey(Player, models.SET_NULL, "seats", null=True)
    # The commissioner chose its player, so it no longer follows the season's entries.
    is_replaced = models.BooleanField(default=False)
    is_guest = models.BooleanField(default=False)
    # The bot that has the car. Its player, if it has one, can take it back.
    bot = models.CharField(max_length=10, choices=Race.Bot.choices, blank=True)
    # In order of entry, from 1. It is the number on the car.
    label = models.PositiveSmallIntegerField()
    takes_part = models.BooleanField(default=True)

    # By the names of `engine.cars.Car`. Empty until the car is built.
    points = models.JSONField(default=dict)
    word = models.CharField(max_length=limits.WORD_LENGTH, blank=True)
    # For the race. Empty until they are chosen.
    tyres = models.CharField(max_length=4, choices=TYRE_NAMES, blank=True)
    # Its place on the grid from 0, by which events name it.
    car = models.PositiveSmallIntegerField(null=True)

    # A copy of its line in qualifying, so that a turn need not read the round's desk.
    place = models.PositiveSmallIntegerField(default=0)
    total = models.PositiveIntegerField(null=True)
    time = models.PositiveIntegerField(null=True)
    failure = models.CharField(max_length=10, choices=FAILURE_NAMES, blank=True)

    # Standing orders: a gear for each of the next turns, and where to go. With no aim, it asks.
    gears = models.JSONField(default=list)
    aim = models.CharField(max_length=10, choices=[(a.value, a.value) for a in Aim], blank=True)
    disqualified_because = models.TextField(blank=True)

    class Meta:
        ordering = ("label",)
        constraints = (
            models.UniqueConstraint(fields=("web", "label"), name="label_once"),
            models.UniqueConstraint(fields=("web", "car"), name="one_seat_a_car"),
        )

    def __str__(self) -> str:
        if named := self.driver or self.player:
            return named.name
        return gettext("Guest") if self.is_guest else f"Bot {self.label}"

    @property
    def has_a_person(self) -> bool:
        return bool(self.player_id or self.is_guest)

    @property
    def is_with_a_bot(self) -> bool:
        return bool(self.bot) or not self.has_a_person


class Run(models.Model):
    """One qualifying lap. Its number names its stream of dice."""

    web = models.ForeignKey(WebRace, models.CASCADE, "runs")
    seat = models.ForeignKey(Seat, models.CASCADE, "runs")
    number = models.PositiveSmallIntegerField()
    # `engine.laps.Conditions`, and the cells of debris that earlier laps left.
    conditions = models.JSONField()
    debris = models.JSONField(default=list)
    # As in a record. Both are empty until the driver sets off.
    setup = models.JSONField(default=dict)
    events = models.JSONField(default=list)
    began_at = models.DateTimeField(null=True)
    # In hundredths of a second. A lap that a bot had a hand in has none.
    time = models.PositiveIntegerField(null=True)
    by_bot = models.BooleanField(default=False)
    is_over = models.BooleanField(default=False)
    # `engine.laps.NotedLap`. Empty until the lap has been entered, and for one that never was.
    noted = models.JSONField(default=dict)
    leaves_debris = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=("web", "number"), name="run_once"),
            models.UniqueConstraint(
                fields=("web",), condition=Q(is_over=False), name="one_run_at_a_time"
            ),
        )

    def __str__(self) -> str:
        return self.stream

    @property
    def stream(self) -> str:
        return f"lap:{self.number}"


class Decision(models.Model):
    """One thing that a driver is asked. It is open until it is made, or withdrawn."""

    class Kind(models.TextChoices):
        CAR = "car", _("Build the car")
        LAP = "lap", _("Start the qualifying lap")
        TYRES = "tyres", _("Choose tyres for the race")
        GEAR = "gear", _("Choose a gear")
        MOVE = "move", _("Move the car")
        SLIPSTREAM = "slipstream", _("Take the slipstream, or stay")
        SERVICE = "service", _("Choose tyres and repairs")

    class By(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        ORDERS = "orders"
        CLOCK = "clock"
        NOBODY = "nobody"

    web = models.ForeignKey(WebRace, models.CASCADE, "decisions")
    # Counts the race's decisions. An answer names it, and so can be applied only once.
    turn = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, "decisions")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    # Shared by the decisions of one turn in the race, or of one qualifying lap.
    spell = models.CharField(max_length=20)
    opens_spell = models.BooleanField(default=True)
    # While it is open, who is to make it. Afterwards, who did.
    by = models.CharField(max_length=10, choices=By.choices, default=By.PLAYER)
    deadline = models.DateTimeField(null=True)
    # When its player is to be told, and reminded. Each is emptied once that has been done.
    notice_at = models.DateTimeField(null=True)
    reminder_at = models.DateTimeField(null=True)
    option = models.CharField(max_length=60, blank=True)
    made_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("turn",)
        constraints = (
            models.UniqueConstraint(fields=("web", "turn"), name="turn_once"),
            models.UniqueConstraint(
                fields=("web", "seat"), condition=Q(made_at=None), name="one_open_decision"
            ),
        )

    def __str__(self) -> str:
        return f"{self.turn}: {self.kind}"
