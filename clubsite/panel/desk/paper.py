"""Sheets to print."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.panel.desk.base import NightView
from engine.cars import PART_NAMES, REPAIR_POINTS
from races.queries import race_cars
from races.steps import DeskProgress

SHEETS = {
    "running-order": _("Running order"),
    "pit-plan": _("Pit plan"),
    "marshal": _("Marshal's sheet"),
    "grid": _("Grid"),
    "race-sheets": _("Race sheets"),
}


class PaperView(NightView):
    def get(self, request: HttpRequest, sheet: str, **arguments: str) -> HttpResponse:
        if sheet not in SHEETS:
            raise Http404
        self.template, night = f"panel/paper/{sheet}.html", self.night
        progress = DeskProgress(night)
        pits, laps = progress.pits, night.race_laps
        stands = {turn.competitor: turn.stand for turn in pits.turns}
        slots = {line.runner.key: line.position for line in night.grid}
        cars = [
            {
                "car": car,
                "grid": slots.get(car.runner.key) if night.session.grid_set_at else None,
                "stand": stands.get(car.runner.chooser),
                "boxes": [
                    *((gettext(PART_NAMES[p]), range(n)) for p, n in car.car._asdict().items()),
                    (gettext("Repairs"), range(REPAIR_POINTS)),
                    (gettext("Laps"), range(laps)),
                ],
            }
            for car in race_cars(night)
        ]
        return self.show(
            title=SHEETS[sheet],
            sheets=SHEETS,
            night=night,
            desk=progress.desk,
            pits=pits,
            cars=cars,
        )
