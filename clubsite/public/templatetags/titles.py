"""How chances are written on pages."""

from django import template
from django.utils.translation import gettext as _

from league.titles.contest import Verdict

register = template.Library()


@register.filter
def chance(share: float, verdict: str = Verdict.OPEN) -> str:
    """Write a whole percentage. A simulation proves nothing, so only a verdict gives 0 or 100."""
    percent = round(share * 100)
    if verdict in (Verdict.CLINCHED, Verdict.OUT):
        percent = 100 if verdict == Verdict.CLINCHED else 0
    elif not 0 < percent < 100:
        sign = "<" if percent == 0 else ">"
        return sign + _("%(percent)s%%") % {"percent": 1 if percent == 0 else 99}
    return _("%(percent)s%%") % {"percent": percent}
