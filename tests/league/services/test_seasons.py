import pytest

from league.queries.line_ups import line_up
from league.queries.standings import standings
from league.services import entries, leagues, people, rounds, seasons
from league.services.next_season import Ownership, start_next_season
from league.sheets.lists import Signup, read_signups
from tests.club import refused


def close(club):
    seasons.close_season(season=club.season, actor=club.actor)


def seats(season, number=1):
    return {e.driver.name: e.team and e.team.name for e in line_up(season.rounds.all()[number - 1])}


def test_a_closed_season_refuses_every_change(club):
    club.publish(1, "Ana Bo")
    close(club)
    for change in (
        lambda: club.publish(2, "Ana"),
        lambda: club.draft(2, "Ana"),
        lambda: club.rule("warning", "Ana"),
        lambda: club.score_by(pole_points=1),
        lambda: club.load("round,driver,position\n2,Ana,1"),
        lambda: rounds.add_round(season=club.season, actor=club.actor),
    ):
        with refused("season_closed"):
            change()


def test_a_closed_season_keeps_that_years_names_even_through_a_reopening(club):
    club.publish(1, "Ana Bo")
    close(club)
    people.update(named=club.named("Ana"), name="Ana Voss", actor=club.actor)
    assert list(club.lines()) == list(club.lines(after=1)) == ["Ana", "Bo"]
    with refused("no_reason"):
        seasons.reopen_season(season=club.season, reason="", actor=club.actor)
    seasons.reopen_season(season=club.season, reason="A late appeal", actor=club.actor)
    club.publish(1, "Bo Ana", reason="Appeal")
    assert list(club.lines()) == ["Bo", "Ana"]
    close(club)
    seasons.reopen_season(season=club.season, reason="Typo", keep_names=False, actor=club.actor)
    assert list(club.lines()) == ["Bo", "Ana Voss"]


def test_a_season_with_a_draft_or_a_provisional_result_cannot_close(club):
    club.draft(1, "Ana")
    with refused("draft_left"):
        close(club)
    club.publish(1, "Ana", provisional=True, note="Appeal")
    with refused("provisional_left"):
        close(club)


def test_scoring_cannot_forbid_shared_drives_that_are_already_published(club):
    club.score_by(shared_drives="split")
    club.publish(1, "Ana Ana")
    with refused("started_twice"):
        club.score_by()


def test_the_next_season_takes_leavers_swaps_takeovers_and_newcomers(club):
    club.score_by(pole_points=1, multipliers={"2": 0.5})
    comet, heron = club.named("Comet"), club.named("Heron")
    following = start_next_season(
        previous=club.season,
        name="2027",
        teams={comet: Ownership("Pat"), heron: Ownership("Lee", keeps_rank=False)},
        seats={club.named("Ana"): heron, club.named("Bo"): comet, club.named("Cleo"): comet},
        newcomers=[Signup("Max", "Otter", ("Eve",))],
        same_circuits=True,
        actor=club.actor,
    )
    assert seats(following) == {"Ana": "Heron", "Bo": "Comet", "Cleo": "Comet", "Eve": "Otter"}
    owners = [
        (each.team.name, each.owner.name, each.keeps_rank) for each in following.team_entries.all()
    ]
    assert owners == [("Comet", "Pat", True), ("Heron", "Lee", False), ("Otter", "Max", True)]
    assert club.season.team_entries.get(team=heron).owner.name == "Sam"
    assert following.rules == {"points": [10, 6, 4, 3, 2, 1], "pole_points": 1}
    assert (following.rounds.count(), standings(following)["drivers"]) == (5, [])
    with refused("already_followed"):
        start_next_season(previous=club.season, name="2027", teams={}, seats={}, actor=club.actor)


def test_a_move_applies_from_its_round_and_a_loan_only_for_its_rounds(club):
    for name, last in (("Ana", None), ("Bo", 3)):
        entries.enter_driver(
            season=club.season,
            name=name,
            team=club.named("Heron"),
            first_round=3,
            last_round=last,
            actor=club.actor,
        )
    teams = [(seats(club.season, n)["Ana"], seats(club.season, n)["Bo"]) for n in (2, 3, 4)]
    assert teams == [("Comet", "Comet"), ("Heron", "Heron"), ("Heron", "Comet")]


def test_players_who_share_a_team_each_play_their_own_driver_and_pasting_twice_is_harmless(club):
    for _ in range(2):
        entries.sign_up(
            season=club.season,
            signups=read_signups("Eve, Otter\nFay, Otter\nGus"),
            actor=club.actor,
        )
    added = [(e.driver.name, e.player.name) for e in club.season.entries.exclude(player=None)]
    assert added == [("Eve", "Eve"), ("Fay", "Fay"), ("Gus", "Gus")]
    assert club.season.team_entries.get(team__name="Otter").owner is None


def test_a_slug_cannot_shadow_one_of_our_routes(club):
    assert leagues.create_league(name="Admin", actor=club.actor).slug == "admin-2"
    assert (
        seasons.create_season(league=club.league, name="Drivers", actor=club.actor).slug
        == "drivers-2"
    )
    with refused("reserved_slug"):
        leagues.update_league(league=club.league, slug="api", actor=club.actor)


@pytest.mark.parametrize(
    "delete",
    [
        lambda club: seasons.delete_season(season=club.season, actor=club.actor),
        lambda club: leagues.delete_league(league=club.league),
    ],
)
def test_what_has_results_cannot_be_deleted(club, delete):
    club.publish(1, "Ana")
    with refused("has_results"):
        delete(club)
