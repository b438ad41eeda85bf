"""Small pieces of the race page."""

import datetime as dt
from functools import lru_cache

from django import template
from django.template.defaultfilters import date
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from clubsite.play.racing.garage import Orders
from clubsite.play.racing.prices import gear_name
from clubsite.play.racing.screen import milliseconds
from clubsite.play.racing.timing import TimingRow
from qualifying.wording import TYRE_NAMES, ordinal
from races.web.models import WebRace
from races.web.scene import Entrant, Scene

_COUNTED_DOWN = dt.timedelta(hours=1)

register = template.Library()
register.filter("nth", ordinal)
register.filter("gear_name", gear_name)


@register.filter
def tyre_name(kind: str) -> str:
    return str(TYRE_NAMES[kind])


@register.filter
def drawn(piece: TimingRow | Orders) -> SafeString:
    return _drawn(piece, get_language())


@lru_cache(maxsize=1024)
def _drawn(piece: TimingRow | Orders, language: str) -> SafeString:
    return render_to_string(piece.template, {"piece": piece})


@register.simple_tag
def number_plate(label: int, colour: str) -> SafeString:
    """Draw a car's number in its team's colour, as SVG because no inline style is allowed."""
    return format_html(
        '<svg class="car-number" viewBox="0 0 28 24" role="img" aria-label="#{0}">'
        '<rect width="28" height="24" rx="6" fill="{1}"/><text x="14" y="17.5">{0}</text></svg>',
        label,
        colour,
    )


@register.simple_tag
def car_number(entrant: Entrant) -> SafeString:
    return number_plate(entrant.seat.label, entrant.colour)


@register.simple_tag
def retirement(scene: Scene, entrant: Entrant) -> str:
    return scene.last_word(entrant).render(gettext)


@register.simple_tag
def countdown(web: WebRace, deadline: dt.datetime | None) -> SafeString:
    """Show a deadline as a date. The script counts its last hour down, but never a quiet one."""
    if not deadline:
        return SafeString()
    local = timezone.localtime(deadline)
    return format_html(
        '<time class="countdown" datetime="{}" data-from="{}" data-until="{}" data-label="{}">'
        "<small>{}</small> <b>{}</b></time>",
        deadline.isoformat(),
        milliseconds(web.clock.last_stretch(deadline, _COUNTED_DOWN)),
        milliseconds(deadline),
        gettext("time left"),
        gettext("until %(when)s") % {"when": date(local, "j M")},
        date(local, "H:i T"),
    )
