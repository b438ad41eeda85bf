"""Which of a league's seasons is the current one."""

from django.db.models import Exists, OuterRef, Q

from league.models import ClubTotal, League, ResultVersion, Round, Season


def has_standings() -> Q:
    """Return the condition that a season has a result that counts, or the club's own totals."""
    results = ResultVersion.objects.filter(
        heat__round__season=OuterRef("pk"), state=ResultVersion.State.PUBLISHED
    ).exclude(heat__round__status=Round.Status.CANCELLED)
    return Q(Exists(results)) | Q(Exists(ClubTotal.objects.filter(season=OuterRef("pk"))))


def current_season(league: League) -> Season | None:
    """Return the latest season that has standings. Until one has, it is the one to be raced."""
    return next(iter(seasons_in_play(league)), None)


def seasons_in_play(league: League) -> list[Season]:
    """Return the current season, and then those that are set up to follow it."""
    seasons = list(
        league.seasons.annotate(
            has_standings=has_standings(),
            has_rounds=Exists(Round.objects.filter(season=OuterRef("pk"))),
        )
    )
    raced = [index for index, each in enumerate(seasons) if each.has_standings]
    ready = [index for index, each in enumerate(seasons) if each.has_rounds and not each.is_closed]
    return list(seasons[raced[-1] if raced else ready[0] if ready else -1 :])
