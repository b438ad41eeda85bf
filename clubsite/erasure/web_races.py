"""A player's cars in races on the web, which in a friendly bear the player's own name."""

from clubsite.erasure.plan import Erasure
from clubsite.erasure.traces import rename_cars, rewrite, under
from clubsite.models import Delivery
from clubsite.webhooks.events import turns
from league.actors import Actor
from league.models import Change
from races.web.models import UNDER_WAY, Seat
from races.web.services.stewarding import replace_player

_CODES = [code for code in Change.Code if code.startswith("web_")]


def hand_cars_to_bots(erasure: Erasure, actor: Actor) -> None:
    """Their link is gone, so a race would wait for them for ever."""
    seats = Seat.objects.filter(player=erasure.player)
    # A word that is already mixed into the dice stays in the race's own list.
    seats.update(word="")
    for seat in seats.filter(web__race__stage__in=UNDER_WAY).select_related("web__race__league"):
        replace_player(web=seat.web, seat=seat, player=None, actor=actor)
    calls = Delivery.objects.filter(webhook__league=erasure.league, event=turns.EVENT)
    calls.filter(subject__endswith=f":{erasure.player.public_id}").delete()


def rewrite_friendlies(erasure: Erasure) -> None:
    """Here a name means the player, even if a driver or a team keeps the same one."""
    league, name = erasure.league, erasure.as_player
    rename_cars(league.races.filter(web__isnull=False, round=None), name)
    log = league.changes.filter(code__in=_CODES, season=None)
    rewrite(log, "arguments", under(name=name.whole, names=name))
