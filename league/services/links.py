"""Private links, for players and for a round's marshals."""

from django.db import transaction

from league.actors import Actor
from league.models import Change, League, Player, PrivateLink, Revocation, Round
from league.services import revocations
from league.services.changes import lock_league, record


@transaction.atomic
def issue_private_link(*, holder: Player | Round, actor: Actor) -> PrivateLink:
    """The link that the holder already has, or a new one."""
    league, key = _scope(holder)
    lock_league(league)
    link, created = PrivateLink.objects.get_or_create(defaults=None, **{key: holder})
    if created:
        record(league, actor, Change.Code.LINK_ISSUED, name=str(holder))
    return link


@transaction.atomic
def revoke_private_link(*, holder: Player | Round, actor: Actor) -> None:
    league, key = _scope(holder)
    lock_league(league)
    if link := PrivateLink.objects.filter(**{key: holder}).first():
        revocations.note(Revocation.Kind.LINK, revocations.link_key(link))
        link.delete()
        record(league, actor, Change.Code.LINK_REVOKED, name=str(holder))


def _scope(holder: Player | Round) -> tuple[League, str]:
    if isinstance(holder, Player):
        return holder.league, "player"
    return holder.season.league, "round"
