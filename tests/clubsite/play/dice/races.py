"""Races on the web that are quick to play."""

from dataclasses import replace

from engine.rules import PROUT, WEB
from races.web.models import Stage
from races.web.services.deciding import Answer
from tests.races.web.playing import open_friendly

BY_D20, BY_LAP = replace(WEB, laps=1), replace(PROUT, laps=1)


def with_words(playing, *words):
    """Builds each open car, with a word for as long as there are any."""
    for decision, word in zip(playing.open, [*words, *[""] * len(playing.open)], strict=False):
        playing.play(Answer(word=word), decision=decision)
    return playing


def friendly(club, *words, until=Stage.DONE, players="Pat", bots=1, rules=BY_D20, **options):
    playing = open_friendly(club, players, bots=bots, rules=rules, **options)
    return with_words(playing, *words).until(until)


def address(playing, page=""):
    return playing.race.get_absolute_url() + page


def own_address(playing, name, page=""):
    link = playing.race.league.players.get(name=name).link
    return f"{link.get_absolute_url()}races/{playing.race.public_id}/{page}"
