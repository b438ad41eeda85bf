"""Who is behind a link."""

import hmac
from dataclasses import dataclass

from league.models import Player, PrivateLink
from races.web.models import Seat, Secret, WebRace


@dataclass(frozen=True, slots=True)
class Person:
    """One of the league's players, or with none, the guest of a race in the demo."""

    player: Player | None

    def holds(self, seat: Seat) -> bool:
        return seat.player_id == self.player.pk if self.player else seat.is_guest


def person_for(web: WebRace, link_secret: str) -> Person | None:
    """Return who holds a link's secret. Any player of the league may watch, even a private one."""
    links = PrivateLink.objects.filter(player__league=web.race.league_id).select_related("player")
    if link := links.filter(secret=link_secret).first():
        return Person(link.player)
    # A league that has stopped being the demo has no guests.
    guests = Secret.objects.filter(web=web, web__race__league__is_demo=True)
    own = guests.values_list("guest_link", flat=True).first()
    is_guest = own and hmac.compare_digest(own.encode(), link_secret.encode(errors="replace"))
    return Person(None) if is_guest else None
