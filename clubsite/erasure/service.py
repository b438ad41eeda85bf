"""The one door. The player's row stays, under a neutral name, so that every table adds up."""

from collections.abc import Sequence

from django.db import transaction

from clubsite.erasure import copies, traces, web_races
from clubsite.erasure.plan import Erasure
from league.actors import Actor
from league.models import Change, Competitor, Driver, Player, PrivateLink
from league.services.changes import check_same_league, gone, lock_league, record
from league.services.naming import new_alias
from qualifying.models import PitNotice


@transaction.atomic
def erase_player(*, player: Player, actor: Actor, renaming: Sequence[Competitor] = ()) -> None:
    """`renaming` are the drivers and teams that bear the player's name, and lose it too."""
    league = player.league
    check_same_league(league, *renaming)
    lock_league(league)
    for named in (player, *renaming):
        try:
            named.refresh_from_db()
        except named.DoesNotExist:
            raise gone() from None
    erasure = Erasure(player, renaming)

    for renamed, name in erasure.new_names.items():
        type(renamed)._default_manager.filter(pk=renamed.pk).update(name=name)
    for competitor in renaming:
        league.aliases.filter(**{str(competitor.side): competitor}).delete()
        new_alias(competitor, erasure.new_names[competitor]).save()
    Player.objects.filter(pk=player.pk).update(email="", archived=True)
    PrivateLink.objects.filter(player=player).delete()
    PitNotice.objects.filter(player=player).delete()
    web_races.hand_cars_to_bots(erasure, actor)

    web_races.rewrite_friendlies(erasure)
    traces.rewrite_log(erasure)
    traces.rewrite_signatures(erasure)
    traces.rewrite_reasons(erasure)
    traces.rewrite_races(erasure)
    copies.rewrite_seasons(erasure)
    copies.rewrite_messages(erasure)
    copies.discard(erasure)
    record(league, actor, Change.Code.PLAYER_ERASED, name=erasure.new_name)


@transaction.atomic
def erase_driver(*, driver: Driver, actor: Actor, renaming: Sequence[Competitor] = ()) -> None:
    """For someone who is known only as a driver, as in imported history."""
    lock_league(driver.league)
    stand_in = Player.objects.create(league=driver.league, name=driver.name)
    erase_player(player=stand_in, renaming=[driver, *renaming], actor=actor)
    stand_in.delete()
