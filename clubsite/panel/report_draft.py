"""The facts of a round as Markdown, for the commissioner to make a story of."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, override

from clubsite.ui.markup import escape
from league.models import Round
from league.queries.results import round_results
from league.queries.standings import standings
from league.scoring.rows import Row, Status
from league.snapshots.wording import figure


def first_draft(round_: Round) -> str:
    """Return a draft in the league's language, or "" until a result has been published."""
    with override(round_.season.league.language):
        return "\n\n".join(filter(None, _paragraphs(round_)))


def _paragraphs(round_: Round) -> list[str]:
    heats = [result for result in round_results(round_) if result.rows]
    parts = []
    for result in heats:
        if len(heats) > 1:
            parts.append(f"## {escape(str(result.heat))}")
        rows = [each.row for each in result.rows]
        parts += [" ".join(_front(rows)), " ".join(_rest(rows))]
    if heats and (lead := _lead(round_)):
        parts += [f"## {_('The championship')}", lead]
    return parts


def _front(rows: Sequence[Row]) -> Iterator[str]:
    first, second, third = ([row for row in rows if row.position == n] for n in (1, 2, 3))
    if len(first) == 1 and (grid := first[0].grid):
        yield _("%(name)s won from P%(grid)s on the grid.") % {"name": _names(first), "grid": grid}
    elif first:
        text = ngettext("%(names)s won.", "%(names)s shared the win.", len(first))
        yield text % {"names": _names(first)}
    if second:
        yield _("Second place went to %(names)s.") % {"names": _names(second)}
    if third:
        yield _("Third place went to %(names)s.") % {"names": _names(third)}


def _rest(rows: Sequence[Row]) -> Iterator[str]:
    for text, own in (
        (_("Pole position went to %(names)s."), [row for row in rows if row.pole]),
        (_("The fastest lap went to %(names)s."), [row for row in rows if row.fastest_lap]),
        (_("Out before the flag: %(names)s."), [r for r in rows if r.status == Status.RETIRED]),
        (
            _("The stewards disqualified %(names)s."),
            [r for r in rows if r.status == Status.DISQUALIFIED],
        ),
    ):
        if own:
            yield text % {"names": _names(own)}


def _lead(round_: Round) -> str:
    table = standings(round_.season, after=round_.number)["drivers"]
    leaders = [line for line in table if line["position"] == 1]
    if not leaders:
        return ""
    text = ngettext(
        "After this round, %(names)s leads with %(points)s pts.",
        "After this round, %(names)s share the lead with %(points)s pts.",
        len(leaders),
    )
    names = _listed(line["name"] for line in leaders)
    return text % {"names": names, "points": figure(leaders[0]["points"])}


def _names(rows: Iterable[Row]) -> str:
    return _listed(row.driver for row in rows)


def _listed(names: Iterable[str]) -> str:
    *others, last = map(escape, dict.fromkeys(names))
    if not others:
        return last
    return _("%(others)s and %(last)s") % {"others": ", ".join(others), "last": last}
