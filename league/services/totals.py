"""The club's own totals: a final table kept as official, or points carried in."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from league import limits
from league.actors import Actor
from league.models import Change, ClubTotal, SavedCopy, Season
from league.queries.register import Register
from league.scoring.document import check_carried_in
from league.scoring.rows import Side
from league.scoring.rules import Total
from league.services.changes import lock_season, record
from league.services.copies import save_copy
from league.sheets.sheet import too_many_drivers
from league.words import Refusal
from league.words import gettext_noop as _


@transaction.atomic
def set_totals(
    *, season: Season, use: ClubTotal.Use, side: Side, totals: Sequence[Total], actor: Actor
) -> bool:
    """Replace one table's totals, and say whether they changed. With none, they are removed."""
    lock_season(season)
    if len(totals) > limits.DRIVERS:
        raise too_many_drivers()
    names = Register(season.league)[side]
    official = use == ClubTotal.Use.OFFICIAL
    wanted = {names[t.name]: (t.position if official else None, t.points) for t in totals}
    if len(wanted) < len(totals):
        template = _("two of these totals belong to one driver or team. Keep one.")
        raise Refusal("total_twice", template)
    if not official:
        check_carried_in(replace(season.scoring, carried_in=tuple(totals)))
    stored = season.club_totals.filter(use=use).exclude(**{str(side): None})
    if wanted == {t.competitor: (t.position, t.points) for t in stored.select_related(side)}:
        return False
    stored.delete()
    ClubTotal.objects.bulk_create(
        ClubTotal(season=season, use=use, position=position, points=points, **{str(side): who})
        for who, (position, points) in wanted.items()
    )
    record(season, actor, Change.Code.TOTALS_CHANGED, touches=[season])
    return True


@transaction.atomic
def remove_totals(*, season: Season, use: ClubTotal.Use, actor: Actor) -> None:
    """Remove the drivers' and the teams' totals of one use, after saving a copy of the league."""
    lock_season(season)
    stored = season.club_totals.filter(use=use)
    if stored.exists():
        occasion = SavedCopy.Occasion.TOTALS
        save_copy(league=season.league, occasion=occasion, subject=season.name, actor=actor)
        stored.delete()
        record(season, actor, Change.Code.TOTALS_CHANGED, touches=[season])
