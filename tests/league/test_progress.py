"""When a round is complete, and so which is next."""

import datetime as dt

from league.queries.progress import season_progress
from league.queries.seasons import coming_rounds, last_round, next_round
from league.queries.titles import title_race
from league.scoring.rows import Kind, Side
from league.services import entries, results, rounds
from league.services.progress import complete_round
from qualifying.queries.history import History
from qualifying.services import attendance
from tests.club import refused
from tests.night import Evening


def sprint(club, number, order="Ana Bo Cleo Dev"):
    club.publish(number, order, club.open(number, Kind.SPRINT))


def table(club, number, label, order):
    club.publish(number, order, club.open(number, table=label))


def coming(club):
    """The next round's number, on which the title race must agree."""
    found, left = next_round(club.season), title_race(club.season)["rounds_left"]
    assert not found or left[0]["number"] == found.number
    return found and found.number


def test_a_round_is_next_until_its_race_follows_its_sprint(club):
    sprint(club, 1)
    assert coming(club) == 1
    club.publish(1, "Ana")
    assert coming(club) == 2


def test_a_labelled_table_waits_for_the_drivers_who_are_left(club):
    table(club, 1, "A", "Ana Bo")
    assert coming(club) == 1
    table(club, 1, "B", "Cleo Dev")
    assert coming(club) == 2


def test_a_third_table_is_awaited_if_enough_drivers_are_left_to_fill_one(club):
    for name in ("Eve", "Flo"):
        entries.enter_driver(season=club.season, name=name, team=None, actor=club.actor)
    table(club, 1, "A", "Ana Bo")
    table(club, 1, "B", "Cleo Dev")
    assert coming(club) == 1
    table(club, 1, "C", "Eve")
    assert coming(club) == 2


def test_the_main_table_waits_for_the_other_that_the_last_round_had(club):
    club.publish(1, "Ana Bo")
    table(club, 1, "B", "Cleo Dev")
    club.publish(2, "Ana Cleo")
    assert coming(club) == 2


def test_one_table_is_enough_when_it_holds_everyone_or_replaces_the_labelled_ones(club):
    table(club, 1, "A", "Ana Bo")
    table(club, 1, "B", "Cleo Dev")
    table(club, 2, "A", "Ana Bo Cleo Dev:dns")
    assert coming(club) == 3
    club.publish(3, "Ana Bo")
    assert coming(club) == 4


def test_a_draft_at_another_table_holds_its_round_until_it_is_discarded(club):
    club.publish(1, "Ana Bo")
    club.draft(1, "Cleo", club.open(1, table="B"))
    assert coming(club) == 1
    results.discard_draft(opened=club.open(1, table="B"), actor=club.actor)
    assert coming(club) == 2


def test_the_draft_of_a_correction_holds_nothing(club):
    club.publish(1, "Ana Bo")
    club.draft(1, "Bo Ana")
    assert coming(club) == 2


def test_a_race_at_the_desk_stays_to_come_while_the_league_moves_on(club):
    Evening(club).do(attendance.set_attendance, drivers=[club.named("Dev")], attendance="absent")
    table(club, 1, "B", "Ana Bo")
    assert coming(club) == 1
    club.publish(2, "Ana")
    assert next_round(club.season).number == 3
    assert not season_progress(club.season).is_complete(1)


def test_a_sprint_alone_is_complete_once_a_later_round_is_raced_unless_it_is_postponed(club):
    sprint(club, 1)
    club.publish(2, "Ana")
    assert coming(club) == 3
    rounds.postpone_round(round_=club.round(1), date=None, note="", actor=club.actor)
    assert not season_progress(club.season).is_complete(1)


def test_a_sprint_alone_that_ends_imported_history_is_complete(club, command, file):
    club.publish(1, "Ana")
    old = file("round,kind,driver,position\n1,race,Ana,1\n3,sprint,Ana,1\n")
    command("import_season", old, "--league", club.league.slug, "--season", "2015")
    assert next_round(club.league.seasons.get(name="2015")) is None


def test_a_gap_in_imported_history_is_not_among_the_rounds_to_come(club, command, file):
    club.publish(1, "Ana")
    old = file("round,driver,position\n1,Ana,1\n")
    command("import_season", old, "--league", club.league.slug, "--season", "2015")
    rounds.add_round(season=club.league.seasons.get(name="2015"), actor=club.actor)
    assert coming_rounds(club.league) == [club.round(2)]


def test_the_commissioner_can_say_that_nothing_more_is_to_come(club):
    with refused("no_result"):
        complete_round(round_=club.round(1), actor=club.actor)
    table(club, 1, "A", "Ana Bo")
    complete_round(round_=club.round(1), actor=club.actor)
    assert coming(club) == 2


def test_the_last_round_is_the_one_raced_last_whatever_its_number(club):
    rounds.postpone_round(round_=club.round(1), date=None, note="", actor=club.actor)
    club.publish(2, "Ana")
    club.publish(1, "Bo")
    club.publish(2, "Cleo", reason="Miscounted")
    assert last_round(club.season).number == 1
    for number, day in ((1, 3), (2, 10)):
        rounds.update_round(round_=club.round(number), date=dt.date(2026, 1, day), actor=club.actor)
    assert last_round(club.season).number == 2


def test_a_rounds_own_sprint_does_not_move_the_standings_that_order_it(club):
    club.score_by(sprint_points=[25])
    club.publish(1, "Ana Bo")
    sprint(club, 2, "Bo")
    this_season, _last = History(club.round(2)).rankings(Side.DRIVER)
    assert this_season.positions == {club.named("Ana").public_id: 1, club.named("Bo").public_id: 2}


def test_an_ordinary_seasons_progress_takes_one_query(club, django_assert_num_queries):
    for number in (1, 2, 3):
        club.publish(number, "Ana")
    season = club.season
    with django_assert_num_queries(1):
        assert season_progress(season).next == 4
