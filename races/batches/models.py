from collections import Counter

from django.db import models
from django.utils import timezone

from engine import load_board
from engine.batches.batch import Batch
from engine.batches.report import Report
from engine.rules import read_rules
from engine.weather import read_weather_table
from league.models import Circuit


class CircuitBatch(models.Model):
    """The races behind a circuit's report. It keeps its own copy of the board and the settings."""

    circuit = models.ForeignKey(Circuit, models.CASCADE, "+")
    board = models.TextField()
    weather_table = models.TextField(blank=True)
    # In the shape of `engine.rules.write_rules`.
    rules = models.JSONField()
    seed = models.CharField(max_length=64)
    races = models.PositiveIntegerField()
    cars = models.PositiveSmallIntegerField()
    laps = models.PositiveSmallIntegerField()
    races_done = models.PositiveIntegerField(default=0)
    # The sum of the chunks that have been handed in.
    tally = models.JSONField(default=dict)
    failed = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("circuit",),
                condition=models.Q(finished_at=None),
                name="one_batch_at_a_time",
            ),
        )

    def __str__(self) -> str:
        return f"{self.circuit}: {self.races_done}/{self.races}"

    @property
    def plain(self) -> Batch:
        weather = read_weather_table(self.weather_table) if self.weather_table else None
        return Batch(
            self.board,
            self.seed,
            self.cars,
            self.laps,
            rules=read_rules(self.rules),
            weather=weather,
            for_report=True,
        )

    @property
    def report(self) -> Report:
        return Report(load_board(self.board), self.cars, Counter(self.tally))


class Chunk(models.Model):
    """Some of a batch's pending races. It is deleted as its tally is added, so they count once."""

    batch = models.ForeignKey(CircuitBatch, models.CASCADE, "chunks")
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    # When a job may next take it.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("batch", "first"), name="chunk_once"),)

    def __str__(self) -> str:
        return f"{self.first}-{self.last}"

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)
