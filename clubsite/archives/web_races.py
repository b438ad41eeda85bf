"""Races on the web in a league's file, which has no secret to roll their dice with."""

from typing import Any

from django.db import models
from django.db.models import Case, F, Q, Value, When
from django.utils import timezone, translation
from django.utils.translation import gettext

from clubsite.archives.schema import Field, Table
from league.models import League, ResultVersion
from qualifying.models import Session
from races.models import Race
from races.web.models import UNDER_WAY, Decision, Stage, WebRace

# Columns that only a seat's own player may see, and in which stages. A commissioner may be racing.
_PRIVATE = {
    "web.seat.word": (Stage.BUILDING,),
    "web.seat.points": (Stage.BUILDING,),
    "web.seat.gears": UNDER_WAY,
    "web.seat.aim": UNDER_WAY,
    "web.seat.misfit": UNDER_WAY,
    "web.seat.misfit_gear": UNDER_WAY,
}


def as_exported(table: Table, field: Field) -> Any:
    """Return what to select for a column: its name, or an expression that hides private values."""
    if not (stages := _PRIVATE.get(f"{table.name}.{field.name}")):
        return field.attname
    empty = Value(field.get_default(), field if isinstance(field, models.JSONField) else None)
    hidden = When(web__race__stage__in=stages, then=empty)
    return Case(hidden, default=F(field.attname), output_field=field)


def call_off_unfinished(league: League) -> None:
    """Call off the scratch database's unfinished races. Their rounds can be raced again."""
    races = Race.objects.filter(web__isnull=False)
    unfinished = races.exclude(stage__in=(Stage.DONE, Stage.CALLED_OFF))
    results = ResultVersion.objects.filter(state=ResultVersion.State.PUBLISHED)
    sessions = Session.objects.filter(heat__races__in=unfinished)
    sessions.exclude(heat__in=results.values("heat")).update(started_at=None)
    with translation.override(league.language):
        reason = gettext("It was under way when the league was exported, without its dice.")
    unfinished.update(stage=Stage.CALLED_OFF, error=reason, seed="", fair_dice={})
    races.update(due_at=None)
    Decision.objects.filter(made_at=None).update(by=Decision.By.NOBODY, made_at=timezone.now())
    WebRace.objects.update(site_address="", bookmarks={}, paused_at=None)
    # A result that had yet to reach its round stays pending.
    WebRace.objects.filter(~Q(race__stage=Stage.DONE)).update(due_at=None)
