from collections.abc import Iterator, Sequence

from league.models import Change, Heat, Round
from qualifying.queries.night import Night


def nights_with(changes: Sequence[Change], *codes: Change.Code) -> Iterator[tuple[Night, Change]]:
    """Yield each night that is still on and has one of these changes, with the last of them."""
    last = {change.arguments["id"]: change for change in changes if change.code in codes}
    rounds = Round.objects.filter(public_id__in=last).exclude(status=Round.Status.CANCELLED)
    for round_ in rounds.select_related("season__league", "circuit"):
        yield Night(Heat.main(round_)), last[round_.public_id]
