"""Celery's jobs."""

from celery import shared_task
from django.utils import timezone

from races.models import Race
from races.services.analyses import analyse_race, pending_analyses
from races.services.simulations import run_race


@shared_task
def run_races() -> None:
    """Run every race that is queued, or whose worker has gone quiet."""
    due = Race.objects.filter(due_at__lte=timezone.now()).select_related("league")
    for race in due.order_by("pk"):
        run_race(race=race)


@shared_task
def analyse_races() -> None:
    """Analyse one race, the newest first, so that a backlog holds no other job up for long."""
    if race := pending_analyses().first():
        analyse_race(race=race)
