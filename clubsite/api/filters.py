"""Query filters that several lists share."""

from django import forms
from django_filters import rest_framework as filters

from league import limits


class RoundNumberFilter(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, field_name: str) -> None:
        super().__init__(
            field_name, min_value=1, max_value=limits.ROUNDS, help_text="A round's number."
        )


class CompetitorsFilter(filters.FilterSet):  # type: ignore[misc]
    driver = filters.CharFilter("driver__public_id", help_text="A driver's id.")
    team = filters.CharFilter("team__public_id", help_text="A team's id.")
