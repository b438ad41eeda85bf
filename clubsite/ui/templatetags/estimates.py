"""The numbers of a circuit report or an analysis, for people."""

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from engine.batches.intervals import Estimate

register = template.Library()


@register.filter
def figure(value: float, unit: str = "places") -> str:
    if unit == "rate":
        return _("%(number)s%%") % {"number": number_format(f"{100 * value:.1f}")}
    size = f"{abs(value):.{1 if unit == 'turns' else 2}f}"
    sign = "" if not float(size) else "+" if value > 0 else "\u2212"
    return sign + number_format(size)


@register.filter
def interval(estimate: Estimate, unit: str = "places") -> str:
    ends = {"low": figure(estimate.low, unit), "high": figure(estimate.high, unit)}
    return _("%(low)s to %(high)s") % ends
