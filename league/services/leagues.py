import zoneinfo

from django.db import IntegrityError, transaction
from django.db.models import ProtectedError

from league import slugs
from league.actors import Actor
from league.models import Change, ClubTotal, League, Membership, ResultVersion, Ruling, User
from league.names import checked_name, name_key
from league.services.changes import lock_league, record
from league.words import Refusal
from league.words import gettext_noop as _


@transaction.atomic
def create_league(
    *,
    name: str,
    actor: Actor,
    slug: str = "",
    is_public: bool = True,
    time_zone: str = "UTC",
    language: str = "en",
) -> League:
    """A user who creates a league is its first commissioner."""
    own = League.objects.filter(memberships__user=actor.user_id) if actor.user_id else ()
    if any(name_key(each.name) == name_key(name) for each in own):
        raise Refusal("league_twice", _("you already run a league called %(name)s."), name=name)
    taken = {*slugs.RESERVED_FOR_SITE, *League.objects.values_list("slug", flat=True)}
    slug = slug or slugs.free_slug(name, taken=taken, fallback="league")
    league = League(
        name=name, slug=slug, is_public=is_public, time_zone=time_zone, language=language
    )
    _save(league)
    if actor.user_id:
        Membership.objects.create(league=league, user_id=actor.user_id)
    record(league, actor, Change.Code.LEAGUE_CREATED, name=league.name)
    return league


@transaction.atomic
def update_league(*, league: League, actor: Actor, **changes: str | bool) -> None:
    lock_league(league)
    league.refresh_from_db()
    for field, value in changes.items():
        setattr(league, field, value)
    _save(league)
    record(league, actor, Change.Code.LEAGUE_CHANGED, name=league.name)


def _save(league: League) -> None:
    league.name = checked_name(league.name)
    slugs.check_slug(league.slug, slugs.RESERVED_FOR_SITE)
    try:
        zoneinfo.ZoneInfo(league.time_zone)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        template = _("“%(zone)s” is not a time zone. Write it as Europe/Paris.")
        raise Refusal("unknown_zone", template, zone=league.time_zone) from None
    try:
        with transaction.atomic():
            league.save()
    except IntegrityError:
        template = _("another league has the address “%(slug)s”. Choose another.")
        raise Refusal("slug_taken", template, slug=league.slug) from None


@transaction.atomic
def add_commissioner(*, league: League, user: User, actor: Actor) -> None:
    lock_league(league)
    if Membership.objects.get_or_create(league=league, user=user)[1]:
        record(league, actor, Change.Code.COMMISSIONER_ADDED, name=user.actor.name)


@transaction.atomic
def remove_commissioner(*, league: League, user: User, actor: Actor) -> None:
    """Their invitations go too, or they could let themselves back in."""
    lock_league(league)
    if not league.memberships.filter(user=user).delete()[0]:
        return
    if user.is_active and not league.memberships.filter(user__is_active=True).exists():
        template = _("%(name)s is the last commissioner of %(league)s. Invite another first.")
        raise Refusal("last_commissioner", template, name=user.actor.name, league=league.name)
    league.invitations.filter(invited_by=user).delete()
    record(league, actor, Change.Code.COMMISSIONER_REMOVED, name=user.actor.name)


@transaction.atomic
def delete_league(*, league: League, saved_at_stamp: str = "") -> None:
    """Its log goes too, so nothing is recorded.

    Only the demo may go with its results, and a league that has not changed since it was exported.
    """
    lock_league(league)
    if saved_at_stamp and not League.objects.filter(pk=league.pk, stamp=saved_at_stamp).exists():
        raise Refusal("changed_meanwhile", _("the league changed while it was saved. Try again."))
    with_results = league.is_demo or bool(saved_at_stamp)
    history = (
        Ruling.objects.filter(season__league=league),
        ClubTotal.objects.filter(season__league=league),
        ResultVersion.objects.filter(heat__round__season__league=league),
    )
    template = _("%(name)s has results, so it cannot be deleted. Make it private instead.")
    if not with_results and any(rows.exists() for rows in history):
        raise Refusal("has_results", template, name=league.name)
    for rows in history:
        rows.delete()
    try:
        league.seasons.all().delete()
    except ProtectedError as error:
        # History that other apps keep, such as qualifying laps.
        if not with_results:
            raise Refusal("has_results", template, name=league.name) from None
        for row in error.protected_objects:
            row.delete()
        league.seasons.all().delete()
    league.delete()
