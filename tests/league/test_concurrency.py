"""Writers at the same moment. On PostgreSQL these fail if a service forgets its lock."""

from league.models import ResultVersion, Ruling
from league.services import rounds
from tests.writers import WRITERS, at_once


def test_of_editors_who_save_together_one_stands_and_the_rest_are_told(live_club):
    opened = [live_club.open(1) for _ in range(WRITERS)]
    codes = at_once(lambda n: live_club.publish(1, "Ana Bo", opened[n], note=f"Editor {n}"))
    assert sorted(codes, key=str) == [None] + ["out_of_date"] * (WRITERS - 1)
    assert ResultVersion.objects.get().note == f"Editor {codes.index(None)}"


def test_one_ruling_sent_many_times_at_once_is_made_once(live_club):
    at_once(lambda n: live_club.rule("adjust", "Ana", points=-5))
    assert Ruling.objects.count() == 1


def test_rounds_added_together_each_get_their_own_number(live_club):
    assert (
        at_once(lambda n: rounds.add_round(season=live_club.season, actor=live_club.actor))
        == [None] * WRITERS
    )
    assert [round_.number for round_ in live_club.season.rounds.all()] == list(
        range(1, 6 + WRITERS)
    )
