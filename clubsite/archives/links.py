"""Carries private links, and the addresses that get them, over to a league's next rows."""

from collections.abc import Mapping

from django.db.models import Q

from league.models import League, Player, PrivateLink, Round


def links_of(league: League) -> Q:
    """Return the filter for a league's private links, which have one of two kinds of holder."""
    return Q(player__league=league.pk) | Q(round__season__league=league.pk)


def link_secrets(league: League) -> dict[str, str | None]:
    """Return the link of every player and round, or None, by the holder's public id."""
    holders = (league.players.all(), Round.objects.filter(season__league=league))
    return dict(pair for rows in holders for pair in rows.values_list("public_id", "link__secret"))


def set_links(league: League, secrets: Mapping[str, str | None]) -> None:
    """Give each of these holders that link, or none. Other holders keep theirs."""
    for public_id, present in link_secrets(league).items():
        if (wanted := secrets.get(public_id, present)) == present:
            continue
        holder = {
            "player": Player.objects.filter(public_id=public_id).first(),
            "round": Round.objects.filter(public_id=public_id).first(),
        }
        PrivateLink.objects.filter(**holder).delete()
        if wanted:
            PrivateLink.objects.create(secret=wanted, **holder)


def player_emails(league: League) -> dict[str, str]:
    return dict(league.players.values_list("public_id", "email"))


def set_emails(league: League, emails: Mapping[str, str]) -> list[Player]:
    """Give these players those addresses, and return the ones who had another."""
    changed = [p for p in league.players.all() if emails.get(p.public_id, p.email) != p.email]
    for player in changed:
        player.email = emails[player.public_id]
    Player.objects.bulk_update(changed, ["email"])
    return changed
