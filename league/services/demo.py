"""When the demo stops being one: guests may race in a demo, and it is removed lightly."""

from django.db.models import Case, F, TextField, Value, When

from league.models import Change, League

DESCRIPTION = "A demo league. The club, its players and its results are all invented."
# Racing, ruling and correcting among the invented drivers is only trying it out.
BRINGS_OWN_DATA = frozenset(
    {
        Change.Code.ADDED,
        Change.Code.RENAMED,
        Change.Code.SEASON_CREATED,
        Change.Code.TOTALS_CHANGED,
    }
)


def end_demo(league_id: int) -> None:
    """Make an ordinary league of the demo. Any other league is left as it is."""
    own_words = Case(
        When(description=DESCRIPTION, then=Value("")),
        default=F("description"),
        output_field=TextField(),
    )
    League.objects.filter(pk=league_id, is_demo=True).update(is_demo=False, description=own_words)
