"""Makes room in the calendar, or closes a gap, and keeps rules and line-ups with their races."""

from collections.abc import Mapping

from django.db.models import F

from league import limits
from league.models import Round, Season
from league.scoring.document import write_scoring
from league.scoring.renumbering import Renumbering
from league.services.line_ups import LineUps
from league.timelines import Seat, is_same
from league.words import Ask, Message, Question
from league.words import gettext_noop as _

# The answers to "which line-up?": that of the earlier rounds, or that of the later ones.
OLD, NEW = "old", "new"
_CHOICES = {OLD: _("The old line-up: %(seats)s"), NEW: _("The new line-up: %(seats)s")}
# Rounds wait up here while they are renumbered, since no two may share a number even for a moment.
_OUT_OF_THE_WAY = 10 * limits.ROUNDS

Seats = Mapping[int, Seat | None]


def insert(round_: Round, *, following: Round, ask: Ask) -> None:
    """Save a new round in front of another. A move that starts at the other still starts there."""
    line_ups = LineUps(round_.season)
    sides = {driver: line.beside(round_.number) for driver, line in line_ups.timelines.items()}
    options = {
        OLD: {driver: before for driver, (before, _after) in sides.items()},
        NEW: {driver: after for driver, (_before, after) in sides.items()},
    }
    template = _("the line-up changes at “%(round)s”. Who drives in the new round before it?")
    asked = Message("which_line_up", template, round=str(following))
    seats = _choose(line_ups, f"line_up:{following.public_id}", asked, options, ask)
    for driver, line in line_ups.timelines.items():
        line.insert_round(round_.number, seats[driver])
    _renumber(round_.season, Renumbering(None, round_.number))
    round_.save()
    line_ups.save()


def move(round_: Round, *, number: int, passes: int, ask: Ask) -> None:
    """Give a round another number. `passes` is the furthest round that it is now raced beyond."""
    line_ups = LineUps(round_.season)
    own = {driver: line[round_.number] for driver, line in line_ups.timelines.items()}
    # Reserves and loans were entered for this race, so they stay with it either way.
    other = {
        driver: seat if seat and seat.temporary else line_ups.timelines[driver].usual(passes)
        for driver, seat in own.items()
    }
    options = {OLD: own, NEW: other} if passes > round_.number else {NEW: own, OLD: other}
    template = _("“%(round)s” now crosses a change of line-up. Who drives in it?")
    asked = Message("which_line_up", template, round=str(round_))
    key = f"line_up:{round_.public_id}:{passes}"
    seats = own if passes == round_.number else _choose(line_ups, key, asked, options, ask)
    if number == round_.number and seats is own:
        return
    for driver, line in line_ups.timelines.items():
        line.remove_round(round_.number)
        line.insert_round(number, seats[driver])
    _renumber(round_.season, Renumbering(round_.number, number))
    round_.number = number
    line_ups.save()


def delete(round_: Round) -> None:
    line_ups = LineUps(round_.season)
    for line in line_ups.timelines.values():
        line.remove_round(round_.number)
    round_.delete()
    _renumber(round_.season, Renumbering(round_.number, None))
    line_ups.save()


def _choose(
    line_ups: LineUps, key: str, asked: Message, options: Mapping[str, Seats], ask: Ask
) -> Seats:
    """Ask which of two line-ups to use, if they differ. The first is the default."""
    first, second = options.values()
    differing = [driver for driver in first if not is_same(first[driver], second[driver])]
    if not differing:
        return first
    choices = {}
    for answer, seats in options.items():
        described = line_ups.describe({driver: seats[driver] for driver in differing})
        choices[answer] = Message(answer, _CHOICES[answer], seats=described)
    return options[ask(Question(key, asked, choices))]


def _renumber(season: Season, renumbering: Renumbering) -> None:
    rounds = list(season.rounds.all())
    season.rounds.update(number=F("number") + _OUT_OF_THE_WAY)
    for round_ in rounds:
        round_.number = renumbering.number(round_.number) or round_.number
    Round.objects.bulk_update(rounds, ["number"])
    if season.rules:
        season.rules = write_scoring(renumbering.scoring(season.scoring))
        season.save(update_fields=["rules"])
