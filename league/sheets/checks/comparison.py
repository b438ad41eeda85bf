"""Where a club's own table and the scoring disagree."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from league.names import name_key
from league.scoring.points import rounded
from league.scoring.rows import Side
from league.scoring.rules import Total
from league.scoring.standings import Standings
from league.sheets.checks.rough_scores import ROUNDING
from league.words import Message, figure
from league.words import gettext_noop as _


def differences(totals: Sequence[Total], standings: Standings) -> list[Message]:
    """Compare the tables that the club gave with ours. It may leave out those with no points."""
    found = []
    for side in (side for side in Side if any(total.side is side for total in totals)):
        computed = {name_key(line.name): line for line in standings.table(side)}
        own = [total for total in totals if total.side is side]
        level = Counter(total.points for total in own)
        for total in own:
            line = computed.pop(name_key(total.name), None)
            points = line.points if line else 0
            if abs(Fraction(points - total.points)) > ROUNDING:
                template = _(
                    "%(name)s: the club's total is %(club)s, and the scoring gives %(ours)s."
                )
                club, ours = figure(rounded(total.points)), figure(rounded(points))
                found.append(
                    Message("points_differ", template, name=total.name, club=club, ours=ours)
                )
            elif (
                line
                and line.position != total.position
                and (total.ranked or level[total.points] == 1)
            ):
                template = _(
                    "%(name)s: the club's position is %(club)s, and the scoring gives %(ours)s."
                )
                was, now = total.position or "-", line.position or "-"
                found.append(
                    Message("position_differs", template, name=total.name, club=was, ours=now)
                )
        template = _("%(name)s: not in the club's table, and the scoring gives %(ours)s.")
        found += [
            Message("not_in_table", template, name=line.name, ours=figure(rounded(line.points)))
            for line in computed.values()
            if line.points
        ]
    return found


def ruling_on_nobody(name: str) -> Message:
    template = _("A ruling names %(name)s, who has no result. Check the spelling.")
    return Message("ruling_on_nobody", template, name=name)
