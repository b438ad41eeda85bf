"""A season's race rules."""

from django.db import transaction

from engine.rules import RuleSet, write_rules
from league.actors import Actor
from league.models import Change, Season
from league.services.changes import lock_season, record
from qualifying.models import Session
from qualifying.queries.history import format_of
from qualifying.services.grid import freeze_started


@transaction.atomic
def set_format(
    *, season: Season, actor: Actor, rules: RuleSet | None = None, **changes: object
) -> None:
    """Races that have started keep the rules that they were run under."""
    lock_season(season)
    freeze_started(season.league_id)
    stored = format_of(season)
    stored.rules = write_rules(rules or stored.rule_set)
    for field, value in changes.items():
        setattr(stored, field, value)
    stored.save()
    Session.objects.filter(heat__round__season=season, started_at=None).update(rules=stored.rules)
    record(season, actor, Change.Code.FORMAT_CHANGED)
