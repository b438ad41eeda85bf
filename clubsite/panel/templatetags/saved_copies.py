from django import template

from league.models import SavedCopy

register = template.Library()


@register.simple_tag
def days_kept() -> int:
    return SavedCopy.KEPT_FOR.days
