import json

import pytest
from django.core.management import CommandError

from league.models import League, User
from league.services.sign_in import find_link
from tests.league.sheets.books import xlsx

RESULTS = (
    "round,date,driver,team,position\n1,01/02/2026,Ana,=Comet,1\n1,01/02/2026,Bo,,2\n2,,Bo,,1\n"
)
INTO = ("--league", "friday-club", "--season", "2026", "--dates", "day-first")


def test_score_prints_json_csv_or_a_table_and_has_no_use_for_dates(command, file):
    thirds = file('{"points": ["1/3"]}', "scoring.json")
    assert json.loads(
        command("score", file(RESULTS), "--scoring", thirds, "--after", 1, "--format", "json")
    ) == {
        "drivers": [
            {"position": 1, "name": "Ana", "points": 0.3333},
            {"position": 2, "name": "Bo", "points": 0},
        ],
        "teams": [{"position": 1, "name": "=Comet", "points": 0.3333}],
    }
    assert command("score", file(RESULTS), "--format", "csv").splitlines()[1:] == [
        "drivers,1,Bo,16",
        "drivers,2,Ana,10",
        "teams,1,'=Comet,10",
    ]
    assert command("score", file(RESULTS)).split()[:4] == ["Drivers", "1", "Bo", "16"]


def test_score_points_out_likely_slips_on_standard_error(command, file):
    scoring = file(
        '{"points": [1], "rulings": [{"effect": "exclude", "driver": "Zed"}]}', "scoring.json"
    )
    command(
        "score", file("round,driver,position\n1,Dev Marlo,1\n2,D. Marlo,1"), "--scoring", scoring
    )
    assert "“D. Marlo” looks like “Dev Marlo”" in command.notes
    assert "A ruling names Zed" in command.notes


def test_score_points_out_a_slip_in_one_of_a_teams_two_cars(command, file):
    rows = "1,Ana,Comet,1\n1,Bo,Comet,2\n2,Ana,Comet.,1\n2,Bo,Comet,2"
    command("score", file(f"round,driver,team,position\n{rows}"))
    assert "“Comet.” looks like “Comet”" in command.notes


def test_a_question_says_which_flag_answers_it(command, file):
    across = file("Driver,R1\nAna,2")
    with pytest.raises(CommandError, match="Add --cells places or --cells points"):
        command("score", across)
    assert command("score", across, "--cells", "points").split()[-1] == "2"


@pytest.mark.slow
def test_one_tab_of_a_workbook_can_be_chosen(command, file):
    book = file(
        xlsx({year: [["round", "driver", "position"], [1, year, 1]] for year in ("Old", "New")}),
        "a.xlsx",
    )
    with pytest.raises(CommandError, match="round 1 is in another tab too"):
        command("score", book)
    assert "New" in command("score", book, "--tab", "new")


def test_a_missing_file_is_named(command):
    with pytest.raises(CommandError, match=r"nowhere\.csv: No such file"):
        command("score", "nowhere.csv")


def test_import_creates_a_public_league_and_standings_prints_what_score_does(db, command, file):
    assert "/friday-club/2026/" in command("import_season", file(RESULTS), *INTO)
    assert League.objects.get(name="Friday Club").is_public
    for more in ((), ("--after", 1), ("--format", "json")):
        assert command("standings", "friday-club", "2026", *more) == command(
            "score", file(RESULTS), *more
        )
    assert command("import_season", file(RESULTS), *INTO).startswith("No changes.")
    with pytest.raises(CommandError, match="Seasons: 2026"):
        command("standings", "friday-club", "1999")


def test_a_dry_run_and_a_refusal_both_leave_no_league(db, command, file):
    assert "New drivers (2): Ana, Bo." in command(
        "import_season", file(RESULTS), *INTO, "--dry-run"
    )
    with pytest.raises(
        CommandError, match=r"row 5: position 1 is given to both Bo and Ana.*Nothing was imported"
    ):
        command("import_season", file(RESULTS + "2,,Ana,,1"), *INTO)
    assert not League.objects.exists()


@pytest.mark.parametrize(
    ("flags", "drivers"), [(("--same", "D. Marlo=Dev Marlo"), 1), (("--new-names",), 2)]
)
def test_a_near_match_is_settled_by_a_flag(db, command, file, flags, drivers):
    near = file("round,driver,position\n1,Dev Marlo,1\n2,D. Marlo,1")
    with pytest.raises(CommandError, match="--same"):
        command("import_season", near, *INTO)
    command("import_season", near, *INTO, *flags)
    assert League.objects.get().drivers.count() == drivers


@pytest.mark.parametrize("pair", ["Devon=Dev Marlow", "Dev Marlo=Devon"])
def test_a_same_flag_that_does_not_take_is_refused(db, command, file, pair):
    results = file("round,driver,position\n1,Dev Marlo,1\n2,Devon,1")
    with pytest.raises(CommandError, match="--same could not make"):
        command("import_season", results, *INTO, "--same", pair)
    assert not League.objects.exists()


def test_score_says_that_totals_alone_cannot_be_scored(command, file):
    with pytest.raises(CommandError, match="totals but no results"):
        command("score", file("Driver,Points\nAna,9"))


def link_in(output):
    return find_link(output.strip().split("/")[-2])


def test_a_locked_out_commissioner_gets_a_link_with_no_email(club, command):
    assert link_in(command("sign_in_link")).user.username == "kim"
    with pytest.raises(CommandError, match="Commissioners: kim"):
        command("sign_in_link", "lee")


def test_a_new_commissioner_can_be_given_a_league(club, command):
    lee = link_in(command("sign_in_link", "lee", "--create", "--league", club.league.slug)).user
    assert (lee.is_superuser, lee.memberships.get().league) == (False, club.league)
    assert User.objects.count() == 2
