import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from league.models import Ruling
from league.queries.standings import standings
from league.scoring.rows import Kind
from league.services import rounds, rulings, seasons
from league.services.dry_runs import consequences, dry_run
from league.snapshots.moves import Move, Place
from tests.club import refused


def withdraw(club, ruling):
    rulings.withdraw_ruling(ruling=ruling, reason="A mistake", actor=club.actor)


def test_pitfall_5_withdrawing_a_disqualification_gives_the_win_back(club):
    club.publish(2, "Dev Ana Bo")
    before = standings(club.season)
    ruling = club.rule("disqualify", "Dev", 2)
    assert club.points() == {"Ana": 10, "Bo": 6, "Dev": 0}
    assert club.points("teams") == {"Comet": 16, "Heron": 0}
    withdraw(club, ruling)
    assert standings(club.season) == before


_ruling = st.tuples(
    st.sampled_from([effect for effect in Ruling.Effect if effect != "race_ban"]),
    st.sampled_from(["Ana", "Cleo", "Comet"]),
    st.integers(1, 2),
    st.integers(1, 4),
)


@pytest.fixture
def two_rounds(club):
    club.score_by(drop_worst=1, drop_disqualified=False)
    club.publish(1, "Ana Cleo Bo Dev:out")
    club.publish(2, "Cleo Dev Ana Bo")
    return club


@pytest.mark.slow
@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(standing=st.lists(_ruling, max_size=3), mistaken=_ruling, when=st.integers(0, 3))
def test_withdrawing_any_ruling_restores_the_table(two_rounds, standing, mistaken, when):
    def issue(each, reason):
        effect, name, number, size = each
        return two_rounds.rule(effect, name, number, reason, points=-size, places=size)

    with dry_run():
        for count, each in enumerate(standing):
            issue(each, f"Offence {count}")
        without = standings(two_rounds.season)
    with dry_run():
        for count, each in enumerate(standing[:when]):
            issue(each, f"Offence {count}")
        mistake = issue(mistaken, "Mistaken")
        for count, each in enumerate(standing[when:], start=len(standing[:when])):
            issue(each, f"Offence {count}")
        withdraw(two_rounds, mistake)
        assert standings(two_rounds.season) == without


def test_pitfall_9_a_penalty_outlives_unrelated_saves_and_is_deducted_once(club):
    club.publish(2, "Ana Bo")
    club.rule("adjust", "Bo", 2, points=-3)
    seasons.update_season(
        season=club.season, name="Winter", slug="winter", previous=None, actor=club.actor
    )
    rounds.add_round(season=club.season, number=1, actor=club.actor)
    club.score_by(pole_points=1)
    assert club.points()["Bo"] == 3
    assert "Ruling on Bo, round 3: −3 points. By the stewards" in club.why("Bo")


def test_a_ruling_follows_the_driver_through_a_correction(club):
    club.publish(1, "Ana Bo Cleo")
    club.rule("places_lost", "Ana", 1, places=1)
    club.publish(1, "Bo Ana Cleo", reason="Swapped")
    assert club.points() == {"Bo": 10, "Cleo": 6, "Ana": 4}


def test_a_ban_keeps_a_driver_out_of_that_rounds_result(club):
    ban = club.rule("race_ban", "Ana", 2)
    with refused("banned", "Ana is banned from round 2"):
        club.publish(2, "Ana Bo")
    withdraw(club, ban)
    club.publish(2, "Ana Bo")
    with refused("already_raced"):
        club.rule("race_ban", "Ana", 2)


def test_warnings_and_grid_penalties_move_no_points(club):
    club.publish(1, "Ana Bo")
    before = standings(club.season)
    club.rule("warning", "Ana")
    club.rule("grid_penalty", "Ana", 1, places=3)
    assert standings(club.season) == before


@pytest.mark.parametrize(
    ("effect", "name", "options", "code"),
    [
        ("warning", "Ana", {"reason": " "}, "no_reason"),
        ("disqualify", "Ana", {}, "no_round"),
        ("adjust", "Ana", {}, "no_points"),
        ("places_lost", "Ana", {"number": 1}, "no_places"),
        ("disqualify", "Dev", {"number": 1}, "not_in_result"),
        ("warning", "Bo", {}, "ruling_repeated"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(club, effect, name, options, code):
    club.publish(1, "Ana Bo")
    club.rule("warning", "Bo")
    with refused(code):
        club.rule(effect, name, **options)


def test_a_rehearsal_shows_what_moves_and_keeps_nothing(club):
    club.publish(1, "Ana Bo Cleo")
    with dry_run():
        shown = consequences(club.season, lambda: club.rule("adjust", "Ana", points=-5))
    assert shown.drivers == [
        Move("Bo", Place(2, 6), Place(1, 6)),
        Move("Ana", Place(1, 10), Place(2, 5)),
    ]
    assert (shown.teams, Ruling.objects.count()) == ([], 0)


def test_a_ruling_on_a_sprint_leaves_the_race_alone_or_is_refused(club):
    club.score_by(sprint_points=[3, 1])
    club.publish(1, "Ana Bo")
    sprint = club.publish(1, "Ana Bo", club.open(1, kind=Kind.SPRINT)).heat
    with refused("whole_round"):
        club.rule("no_points", "Ana", heat=sprint)
    club.rule("disqualify", "Ana", heat=sprint)
    assert club.points() == {"Ana": 10, "Bo": 9}
