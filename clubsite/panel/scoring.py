from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubsite.panel.next_steps import next_setup_url
from clubsite.panel.rule_fields import rule_fields, rule_texts
from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui.fields import as_form_error, round_field
from league.queries.rows import season_rows
from league.scoring.document import RULE_READERS, read_scoring, write_scoring
from league.scoring.presets import PRESETS
from league.scoring.rules import Rules, Scoring
from league.services.seasons import set_scoring

PRESET_NAMES = {
    "top-six": "10-6-4-3-2-1",
    "top-eight": "10-8-6-5-4-3-2-1",
    "formula-1": _("Modern Formula 1: 25-18-15-12-10-8-6-4-2-1"),
}
OWN = "own"
_TEAMS = "teams_"


class ScoringForm(forms.Form):
    preset = forms.ChoiceField(
        label=_("Points"),
        choices=[*PRESET_NAMES.items(), (OWN, _("Our own scale"))],
        widget=forms.RadioSelect,
    )
    teams = forms.ChoiceField(
        label=_("The teams' table"),
        choices=[
            ("same", _("Same rules as the drivers")),
            (OWN, _("Its own rules")),
            ("none", _("No teams' table")),
        ],
        widget=forms.RadioSelect,
    )
    as_of_round = round_field(
        _("Hold the standings at round"),
        required=False,
        help_text=_("Later results are left out until you clear this."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= rule_fields() | {_TEAMS + key: field for key, field in rule_fields().items()}

    def groups(self, prefix: str = "") -> list[tuple[Any, list[forms.BoundField]]]:
        """Return the fields of the rules that few clubs need, under their headings."""
        keys = list(rule_fields())
        starts = {
            "pole_points": _("Bonus points"),
            "drop_worst": _("Dropped results"),
            "tie_breaks": _("Tie-breaks"),
            "points_by_starters": _("More rules"),
        }
        cuts = [*map(keys.index, starts), len(keys)]
        return [
            (title, [self[prefix + key] for key in keys[start:end]])
            for title, start, end in zip(starts.values(), cuts, cuts[1:], strict=False)
        ]

    def team_groups(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return self.groups(_TEAMS)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        drivers, own = (
            Rules(**{key: values[prefix + key] for key in RULE_READERS}) for prefix in ("", _TEAMS)
        )
        if values["preset"] != OWN:
            preset = PRESETS[values["preset"]].drivers
            drivers = replace(drivers, points=preset.points)
            if "preset" in self.changed_data and not drivers.sprint_points:
                drivers = replace(drivers, sprint_points=preset.sprint_points)
        elif not drivers.points:
            self.add_error("points", _("Give the points for at least first place."))
        teams = {"same": drivers, OWN: own, "none": None}[values["teams"]]
        with as_form_error():
            document = write_scoring(Scoring(drivers, teams, values["as_of_round"]))
            return {"scoring": read_scoring(document)}


class EditScoringView(ServiceFormView):
    template = "panel/scoring.html"
    title = _("Choose the points")
    form_class = ScoringForm
    button = _("Save the scoring")
    done = _("The scoring is set.")

    @property
    def previews(self) -> bool:  # type: ignore[override]
        """Whether there are results or totals whose change a preview could show."""
        return season_rows(self.season).exists() or self.season.club_totals.exists()

    def initial(self) -> dict[str, Any]:
        scoring = self.season.scoring
        drivers = scoring.drivers
        same = (key for key, each in PRESETS.items() if each.drivers.points == drivers.points)
        return {
            "preset": next(same, OWN),
            "teams": "same" if scoring.teams == drivers else OWN if scoring.teams else "none",
            "as_of_round": scoring.as_of_round,
            **rule_texts(drivers),
            **{_TEAMS + key: text for key, text in rule_texts(scoring.teams or drivers).items()},
        }

    def perform(self, values: dict[str, Any]) -> None:
        set_scoring(season=self.season, scoring=values["scoring"], actor=self.actor)

    def next_url(self) -> str:
        return next_setup_url(self.season)
