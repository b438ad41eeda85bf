import pytest

from league import limits
from league.models import Change, Round
from league.services import rounds, seasons
from league.services.reports import set_report
from tests.club import refused


def write(club, text, number=1):
    set_report(round_=club.round(number), text=text, actor=club.actor)
    return club.round(number).report


def test_a_report_is_stored_tidily_and_logged_without_touching_the_standings(club):
    revision = club.season.revision
    assert write(club, "\n# Rain\r\n\r\nAna\0 spun.\ud800\t \r\n") == "# Rain\n\nAna spun."
    assert str(Change.objects.first()) == "Changed the report of round 1"
    assert club.season.revision == revision


def test_the_same_text_again_logs_nothing_and_an_empty_one_removes_it(club):
    assert [write(club, text) for text in ("Wet.", "Wet.\n", " ")] == ["Wet.", "Wet.", ""]
    assert Change.objects.filter(code=Change.Code.REPORT_CHANGED).count() == 2


@pytest.mark.slow
def test_a_closed_season_may_still_be_written_up(club):
    seasons.close_season(season=club.season, actor=club.actor)
    assert write(club, "Years later.") == "Years later."


def test_a_report_past_the_limit_is_refused(club):
    assert len(write(club, "a" * limits.REPORT_LENGTH)) == 20_000
    with refused("report_too_long", "this one has 20001"):
        write(club, "a" * (limits.REPORT_LENGTH + 1))


def test_a_report_undoes_no_other_change_to_its_round(club):
    opened = club.round(1)
    rounds.move_round(round_=club.round(1), number=3, actor=club.actor)
    set_report(round_=opened, text="Late.", actor=club.actor)
    assert (club.round(3).report, Change.objects.first().arguments["round"]) == ("Late.", 3)

    Round.objects.filter(pk=opened.pk).delete()
    with refused("gone"):
        set_report(round_=opened, text="Later.", actor=club.actor)
