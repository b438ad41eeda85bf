"""Finds the columns of drivers and teams."""

import re
from collections.abc import Collection, Mapping

from league.names import name_key, plain_words
from league.sheets.roles.guesses import Doubt, Guesses
from league.sheets.tables.columns import Column, Table
from league.sheets.tables.titles import subject_of
from league.sheets.vocabulary import WORDS, Hint, Role, meaning_of

_TEAM_WORD = re.compile(
    r"\b(?:team|racing|motors|motorsports?|gp|scuderia|[ée]curie)\b", re.IGNORECASE
)
_GAP = re.compile(r"\+ ?\d")


def guess_names(
    table: Table, answers: Mapping[str, str], teams: Collection[str] = ()
) -> Guesses[Role]:
    """Return guesses for only the names. `teams` are the name keys of those in earlier tables."""
    guesses = Guesses(table, answers, Role)
    # "Driver" may stand over numbers in a short table, but "Driver no." always does.
    headed = [c for c in table.written if not (c.holds_figures and c.heading.race)]
    headed.sort(key=_least_like_names)
    if table.is_one_of_many and meaning_of(table.title) is Role.TEAM:
        # The teams' rows may go on under the drivers' headings.
        guesses.give_one(
            Role.TEAM, (c for c in headed if c.values and c.meaning in (Role.TEAM, Role.DRIVER))
        )
    guesses.give_one(
        Role.DRIVER, (c for c in headed if c.meaning is Role.DRIVER and not c.heading.race)
    )
    guesses.give_one(Role.TEAM, (c for c in headed if c.meaning is Role.TEAM))
    _two_part_names(guesses)
    guesses.give_one(Role.DRIVER, (c for c in headed if c.meaning is Role.DRIVER))
    vague = [c for hint in (Hint.NAME, Hint.PLAYER) for c in guesses.written if c.meaning is hint]
    if column := next(iter(vague), None) or _unknown_names(guesses):
        are_teams = not guesses.having(Role.DRIVER, Role.TEAM) and _are_teams(table, column, teams)
        guesses.give_one(Role.TEAM if are_teams else Role.DRIVER, [column])
    return guesses


def _least_like_names(column: Column) -> tuple[object, ...]:
    """Put "constructor_name" before "constructorRef", whose cells are keys in small letters."""
    is_a_key = column.share(str.islower) == 1
    return (
        not column.holds_words,
        is_a_key,
        bool(column.heading.race),
        -_share_of_full_names(column),
    )


def _share_of_full_names(column: Column) -> float:
    return column.share(lambda text: " " in text)


def _is_a_code(column: Column) -> bool:
    return column.share(lambda text: len(text) < 4 and not text.istitle()) > 0.9


def _are_teams(table: Table, column: Column, teams: Collection[str]) -> bool:
    """Say whether the title, or an earlier table, shows that a column of names holds teams."""
    title = table.title if subject_of(table.title) else table.tab.name or table.tab.file
    is_titled = (
        Role.TEAM in map(WORDS.get, plain_words(title)) and column.meaning is not Hint.PLAYER
    )
    return is_titled or (bool(column.values) and all(name_key(t) in teams for t in column.values))


def _two_part_names(guesses: Guesses[Role]) -> None:
    """Find first names beside surnames, which alone would make one driver of a family."""
    names = [column for column in guesses.free if column.meaning is Hint.NAME]
    firsts = [column for column in guesses.free if column.meaning is Role.FIRST_NAME]
    # Beside "Apellidos", "Nombre" is the first name.
    firsts += (c for c in names if names[1:] and name_key(c.text) in ("nombre", "nome"))
    if firsts and not guesses.having(Role.DRIVER):
        surnames = [column for column in names if column is not firsts[0]]
        guesses.give(firsts[0], Role.FIRST_NAME if surnames else Role.DRIVER)
        guesses.give_one(Role.DRIVER, surnames)


def _unknown_names(guesses: Guesses[Role]) -> Column | None:
    """Return the column with the most different words. Two that are alike are asked about."""
    words = [column for column in guesses.written if column.holds_words and not column.meaning]
    words = [c for c in words if not (_is_a_code(c) or c.share(_GAP.match))] or words
    if not words or guesses.having(Role.DRIVER):
        return None
    most = max(len(column.values) for column in words)
    first, *rivals = (column for column in words if len(column.values) >= 0.9 * most)
    best = max([first, *rivals], key=_share_of_full_names)
    lead = _share_of_full_names(best) - max(
        (_share_of_full_names(c) for c in (first, *rivals) if c is not best), default=-1
    )
    team = guesses.first(Role.TEAM)
    # In the teams' own table, they may be the owners.
    may_own = team and not team.has_repeats and guesses.table.is_left(team, best)
    is_level = lead < 0.5 and (best is not first or _share_of_full_names(best) < 0.5)
    if best.text and (may_own or is_level):
        roles = (Role.DRIVER, Role.TEAM, Role.EVENT, Role.IGNORED)
        guesses.give(first if is_level else best, *roles, doubt=Doubt.ALWAYS)
    return best


def guess_unknown_team(guesses: Guesses[Role]) -> None:
    """Find the teams under an unknown heading: words that each driver keeps."""
    driver = guesses.first(Role.DRIVER)
    if not driver or guesses.having(Role.TEAM):
        return
    kept = {c: seats for c in guesses.written if (seats := _kept_by_drivers(c, driver))}
    guesses.give_one(Role.TEAM, (c for c in kept if c.share(_TEAM_WORD.search) > 0.5))
    if guesses.having(Role.TEAM):
        return
    shared = [column for column, seats in kept.items() if seats > len(column.values)]
    # In a language that we know, an unknown word is as likely to be a town or a sponsor.
    if len(shared) == 1 and not (driver.meaning and shared[0].text):
        guesses.give(shared[0], Role.TEAM)
        return
    beside = [c for c in guesses.table.beside(driver) if c in kept and c.text]
    doubtful = shared or beside * (not driver.meaning)
    guesses.give_each(doubtful[:1], Role.TEAM, Role.IGNORED, doubt=Doubt.ALWAYS)
    guesses.give_each(doubtful[1:], Role.IGNORED, Role.TEAM, doubt=Doubt.ALWAYS)


def _kept_by_drivers(column: Column, driver: Column) -> int:
    """Return how many seats a column of unknown words would make, or 0 if it is no such column."""
    is_known = column.meaning or Role.IGNORED in map(meaning_of, plain_words(column.text))
    if is_known or not column.holds_words or _is_a_code(column) or len(column.values) < 2:
        return 0
    seats = len({pair for pair in zip(driver.cells, column.cells, strict=True) if pair[1]})
    return seats if len(driver.values) / 2 < seats <= 1.5 * len(driver.values) else 0
