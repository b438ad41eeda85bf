"""Carries private links, and the addresses that get them, over to a league's next rows."""

from collections.abc import Mapping

from django.db.models import Q

from league.models import Heat, League, Player, PrivateLink, Round
from league.scoring.rows import Kind

# A player's public id, or a round's with the kind and table of one of its heats.
Holder = str | tuple[str, str, str]


def links_of(league: League) -> Q:
    """Return the filter for a league's private links, which have one of two kinds of holder."""
    return Q(player__league=league.pk) | Q(heat__round__season__league=league.pk)


def link_secrets(league: League) -> dict[Holder, str | None]:
    """Return the link of every player and heat, or None. A round's main heat is always listed."""
    rounds = Round.objects.filter(season__league=league)
    heats = Heat.objects.filter(round__in=rounds)
    secrets: dict[Holder, str | None] = {(r.public_id, Kind.RACE, ""): None for r in rounds}
    rows = heats.values_list("round__public_id", "kind", "table", "link__secret")
    secrets |= {(round_, kind, table): secret for round_, kind, table, secret in rows}
    return secrets | dict(league.players.values_list("public_id", "link__secret"))


def set_links(league: League, secrets: Mapping[Holder, str | None]) -> None:
    """Give each of these holders that link, or none. Other holders keep theirs."""
    for key, present in link_secrets(league).items():
        if (wanted := secrets.get(key, present)) != present:
            holder = _holder(league, key)
            PrivateLink.objects.filter(**holder).delete()
            if wanted:
                PrivateLink.objects.create(secret=wanted, **holder)


def _holder(league: League, key: Holder) -> dict[str, Player | Heat]:
    if isinstance(key, str):
        return {"player": league.players.get(public_id=key)}
    round_ = Round.objects.get(season__league=league, public_id=key[0])
    return {"heat": round_.heats.get_or_create(kind=key[1], table=key[2])[0]}


def player_emails(league: League) -> dict[str, str]:
    return dict(league.players.values_list("public_id", "email"))


def set_emails(league: League, emails: Mapping[str, str]) -> list[Player]:
    """Give these players those addresses, and return the ones who had another."""
    changed = [p for p in league.players.all() if emails.get(p.public_id, p.email) != p.email]
    for player in changed:
        player.email = emails[player.public_id]
    Player.objects.bulk_update(changed, ["email"])
    return changed
