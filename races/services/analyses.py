"""Works out the analysis that each finished race is owed."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.processes import computer
from races import computing
from races.models import Analysis, Race
from races.services.simulations import LEASE


def owed_analyses() -> QuerySet[Race]:
    owed = Q(analysis__isnull=True) | Q(analysis__due_at__lte=timezone.now())
    return Race.objects.filter(owed, stage=Race.Stage.DONE)


def analyse_race(*, race: Race) -> None:
    """It changes nothing in the league, so it takes no lock and logs no change."""
    Analysis.objects.get_or_create(race=race)
    row, now = Analysis.objects.filter(race=race), timezone.now()
    # Whoever moves the lease on has the race.
    if not row.filter(due_at__lte=now).update(due_at=now + LEASE):
        return
    events = list(race.events.values_list("event", flat=True))
    with computer() as compute:
        cars, laps = compute(
            computing.analyse, race.board, race.setup, events, race.qualifying_laps
        )
    row.update(cars=cars, qualifying_laps=laps, due_at=None)


def give_up(*, race: Race) -> None:
    """The same events would meet the same fault."""
    Analysis.objects.filter(race=race).update(due_at=None)
