from django.db import models

from engine import cars
from engine.tyres import Tyres
from league.models import Heat
from qualifying.models import Runner, Sky
from qualifying.wording import TYRE_NAMES


class Desk(Sky):
    """How far a heat's evening has got, and the weather for its race."""

    heat = models.OneToOneField(Heat, models.CASCADE, related_name="desk")
    # The `races.steps.State` of each step that the commissioner has dealt with.
    steps = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.heat.round)


class RaceCar(models.Model):
    """A driver's car and tyres for the race."""

    runner = models.OneToOneField(Runner, models.CASCADE, related_name="race_car")
    tyres = models.CharField(max_length=4, choices=TYRE_NAMES, default=Tyres.HARD.value)
    # By the names of `engine.cars.Car`.
    points = models.JSONField()
    # Why it races although C1 or C2 does not allow it.
    allowed_because = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.runner)

    @property
    def car(self) -> cars.Car:
        return cars.Car(**self.points)
