import pytest
from django.db import IntegrityError

from league.models import Change, ResultVersion
from league.queries.rows import version_rows
from league.services import results
from tests.club import refused


def test_a_draft_counts_for_nothing_until_it_is_published(club):
    club.draft(1, "Ana Bo")
    assert club.points() == {}
    club.publish(1, "Ana Bo")
    assert club.points() == {"Ana": 10, "Bo": 6}
    assert [version.state for version in ResultVersion.objects.all()] == ["published"]


def test_a_correction_needs_a_reason_and_leaves_the_old_version_readable(club):
    first = club.publish(1, "Ana Bo")
    with refused("no_reason"):
        club.publish(1, "Bo Ana")
    second = club.publish(1, "Bo Ana", reason="Swapped")
    first.refresh_from_db()
    assert club.points() == {"Bo": 10, "Ana": 6}
    assert (first.state, [row.driver for row in version_rows(club.season, first)]) == (
        "superseded",
        ["Ana", "Bo"],
    )
    assert (second.number, second.author, second.reason) == (2, "kim", "Swapped")


def test_a_provisional_result_needs_a_note_and_can_be_made_final_without_a_reason(club):
    with refused("no_note"):
        club.publish(1, "Ana Bo", provisional=True)
    assert club.publish(1, "Ana Bo", provisional=True, note="Under appeal").provisional
    assert club.points()["Ana"] == 10
    assert not club.publish(1, "Ana Bo").provisional


def test_pitfall_7_the_second_editor_is_refused_and_told_what_the_first_saved(club):
    first, second = club.open(4, editor="one"), club.open(4, editor="two")
    club.publish(4, "Ana Bo", first)
    with refused("out_of_date", "kim saved") as caught:
        club.publish(4, "Bo Ana", second, reason="Mine")
    assert [row.driver for row in caught.value.rows] == ["Ana", "Bo"]
    assert club.points() == {"Ana": 10, "Bo": 6}


def test_a_draft_is_safe_from_a_second_editor_but_not_from_its_own_retries(club):
    first, second = club.open(1, editor="one"), club.open(1, editor="two")
    club.draft(1, "Ana", first)
    assert club.draft(1, "Ana Bo", first).edition == 2
    for save in (club.draft, club.publish):
        with refused("out_of_date"):
            save(1, "Cleo", second)


def test_pitfall_8_a_sheet_sent_twice_is_one_result_and_one_notice(club):
    opened = club.open(4)
    assert club.publish(4, "Ana Bo", opened) == club.publish(4, "Ana Bo", opened)
    assert club.points()["Ana"] == 10
    assert Change.objects.filter(code="result_published").count() == 1


def test_a_withdrawn_result_stops_counting_and_the_next_is_a_new_version(club):
    club.publish(1, "Ana Bo")
    results.withdraw_result(opened=club.open(1), reason="Wrong evening", actor=club.actor)
    assert club.points() == {}
    assert club.publish(1, "Bo").number == 2


def test_discarding_a_draft_correction_leaves_the_published_result(club):
    club.publish(1, "Ana Bo")
    club.draft(1, "Bo")
    results.discard_draft(opened=club.open(1), actor=club.actor)
    assert [version.state for version in ResultVersion.objects.all()] == ["published"]


def test_each_table_of_a_round_has_its_own_winner(club):
    club.publish(1, "Ana Bo", club.open(1, table="A"))
    club.publish(1, "Cleo Dev", club.open(1, table="B"))
    assert club.points() == {"Ana": 10, "Cleo": 10, "Bo": 6, "Dev": 6}


@pytest.mark.parametrize(
    ("order", "code"), [("", "no_rows"), ("Ana Zed", "unknown_name"), ("Ana Ana", "started_twice")]
)
def test_an_impossible_result_leaves_nothing_behind(club, order, code):
    with refused(code):
        club.publish(1, order)
    assert not club.round(1).heats.exists()


def test_the_database_itself_allows_one_published_version(club):
    version = club.publish(1, "Ana")
    version.pk, version.number = None, 2
    with pytest.raises(IntegrityError):
        version.save()


def test_a_draft_that_is_undone_is_no_draft(club):
    club.publish(1, "Ana Bo")
    club.draft(1, "Bo")
    club.draft(1, "Ana Bo")
    assert not ResultVersion.objects.filter(state="draft").exists()
