"""Private links, for players and for a heat's marshals."""

from django.db import transaction

from league.actors import Actor
from league.models import Change, Heat, League, Player, PrivateLink, Revocation
from league.queries.results import current_heat
from league.services import revocations
from league.services.changes import lock_league, record


@transaction.atomic
def issue_private_link(*, holder: Player | Heat, actor: Actor) -> PrivateLink:
    """Return the link that the holder already has, or a new one."""
    league, holder = _locked(holder)
    if not holder.pk:
        holder.save()
    link, is_new = PrivateLink.objects.get_or_create(None, **_held_by(holder))
    if is_new:
        record(league, actor, Change.Code.LINK_ISSUED, name=str(link))
    return link


@transaction.atomic
def revoke_private_link(*, holder: Player | Heat, actor: Actor) -> None:
    league, holder = _locked(holder)
    if holder.pk and (link := PrivateLink.objects.filter(**_held_by(holder)).first()):
        revocations.note(Revocation.Kind.LINK, revocations.link_key(link))
        link.delete()
        record(league, actor, Change.Code.LINK_REVOKED, name=str(link))


def _locked(holder: Player | Heat) -> tuple[League, Player | Heat]:
    league = holder.league if isinstance(holder, Player) else holder.round.season.league
    lock_league(league)
    return league, holder if isinstance(holder, Player) else current_heat(holder)


def _held_by(holder: Player | Heat) -> dict[str, Player | Heat]:
    return {"player" if isinstance(holder, Player) else "heat": holder}
