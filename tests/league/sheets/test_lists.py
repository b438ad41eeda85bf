from league.sheets.lists import Signup, read_signups
from tests.club import refused


def test_a_line_is_a_player_with_a_team_and_drivers_or_just_a_name():
    text = "Player, Team, Driver 1, Driver 2\nPat, Comet, Ana, Bo\n\nSam, Heron\nCleo\n"
    assert read_signups(text) == [
        Signup("Pat", "Comet", ("Ana", "Bo")),
        Signup("Sam", "Heron"),
        Signup("Cleo"),
    ]


def test_a_driver_listed_twice_is_refused_by_line():
    with refused("driver_twice", "line 2: ana"):
        read_signups("Pat\tComet\tAna\nSam\tHeron\tana")


def test_a_first_player_whose_name_is_a_heading_elsewhere_is_kept():
    assert read_signups("Nat\nSam") == [Signup("Nat"), Signup("Sam")]
