"""What a new, changed or removed entry does to a driver's other entries, and what that asks."""

from dataclasses import replace

from league.models import Driver, ResultVersion, Round
from league.services.line_ups import LineUps, joined
from league.timelines import END, Seat, Spell, is_same
from league.words import Ask, Message, Question
from league.words import gettext_noop as _

KEEP, REPLACE = "keep", "replace"


def enter(line_ups: LineUps, driver: Driver, seat: Seat, rounds: range, ask: Ask) -> None:
    """Seat a driver in these rounds. With no end, what is already planned for later stays."""
    line = line_ups.of(driver)
    numbers = set(line.reach(rounds.start) if END in rounds else rounds)
    _take(line_ups, driver, seat, rounds, numbers, ask)


def change(
    line_ups: LineUps, driver: Driver, old: Seat, had: range, new: Seat, rounds: range, ask: Ask
) -> None:
    """Give an entry new terms or new rounds. New terms for a part of it leave the rest alone."""
    line = line_ups.of(driver)
    numbers = {*overlap(had, rounds), *(line.reach(rounds.start) if END in rounds else rounds)}
    head = range(had.start, min(had.stop, rounds.start))
    tail = range(max(had.start, rounds.stop), had.stop)
    keeps_the_rest = not old.temporary and not is_same(old, new)
    for part in filter(None, (head, tail)):
        if keeps_the_rest:
            line.fill(part, replace(old, entry=None))
        elif END in part:
            line.fill(part, None)
        else:
            give_up(line_ups, driver, part, ask)
    temporary = END not in rounds and (old.temporary or (keeps_the_rest and bool(tail)))
    seat = replace(new, temporary=temporary, entry=old.entry)
    _take(line_ups, driver, seat, rounds, numbers, ask)


def give_up(line_ups: LineUps, driver: Driver, rounds: range, ask: Ask) -> None:
    """Take rounds from an entry, and hand them to the one next to it, or to none."""
    line = line_ups.of(driver)
    heirs = {str(index): seat for index, seat in enumerate(line.heirs(rounds))}
    answer = "0"
    if len(heirs) > 1:
        template = _("this frees %(rounds)s. Where does %(driver)s drive then?")
        asked = Message("freed_rounds", template, rounds=span(rounds), driver=driver.name)
        key = f"freed:{driver.public_id}:{rounds.start}:{rounds.stop}"
        answer = ask(Question(key, asked, {k: line_ups.terms(seat) for k, seat in heirs.items()}))
    line.fill(rounds, heirs[answer])


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def span(rounds: range) -> Message:
    first, last = rounds.start, rounds[-1]
    if last == END:
        return Message("rounds_from", _("the rounds from %(first)s on"), first=first)
    if first == last:
        return Message("round", _("round %(first)s"), first=first)
    return Message("rounds", _("rounds %(first)s to %(last)s"), first=first, last=last)


def _take(
    line_ups: LineUps, driver: Driver, seat: Seat, rounds: range, numbers: set[int], ask: Ask
) -> None:
    """Fill `numbers`, and ask whether the other entries within `rounds` should stay."""
    line = line_ups.of(driver)
    later = [
        spell
        for spell in line.spells(rounds.start)
        if spell.rounds.start in rounds
        and spell.rounds.start not in numbers
        and not is_same(spell.seat, seat)
    ]
    if later and ask(_about_later(line_ups, driver, rounds, later)) == REPLACE:
        numbers = set(rounds)
    line.enter(numbers - _raced_ahead(line_ups, driver, rounds), seat)


def _about_later(line_ups: LineUps, driver: Driver, rounds: range, later: list[Spell]) -> Question:
    planned = joined(line_ups.terms(spell.seat).at(span(spell.rounds)) for spell in later[:3])
    template = _("something else is planned for %(driver)s later (%(planned)s). What of that?")
    asked = Message("later_entries", template, driver=driver.name, planned=planned)
    choices = {
        KEEP: Message(KEEP, _("Keep it as planned")),
        REPLACE: Message(REPLACE, _("Replace it: this entry is for the rest of the season")),
    }
    return Question(f"later:{driver.public_id}:{rounds.start}", asked, choices)


def _raced_ahead(line_ups: LineUps, driver: Driver, rounds: range) -> set[int]:
    """Return the rounds with higher numbers that a move at a postponed race comes too late for."""
    calendar, published = line_ups.season.rounds, ResultVersion.State.PUBLISHED
    first = calendar.filter(number=rounds.start, status=Round.Status.POSTPONED)
    if not first.exclude(heats__versions__state=published).exists():
        return set()
    raced = calendar.filter(heats__versions__state=published, line_up__driver=driver)
    return set(raced.values_list("number", flat=True))
