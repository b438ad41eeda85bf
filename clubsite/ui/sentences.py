"""Puts a message into the reader's language."""

import re

from django.utils.text import capfirst
from django.utils.translation import gettext

from league.words import Message

_BLANK = re.compile(r"%\((\w+)\)")


def say(message: Message | str) -> str:
    return message.render(gettext) if isinstance(message, Message) else message


def sentence(message: Message | str) -> str:
    """Return the message with a capital letter, unless it opens with a name, such as a file's."""
    return say(message) if _opens_with_a_name(message) else capfirst(say(message))


def _opens_with_a_name(message: Message | str) -> bool:
    if isinstance(message, str) or not (blank := _BLANK.match(gettext(message.template))):
        return False
    first = message.arguments[blank[1]]
    return not isinstance(first, Message) or _opens_with_a_name(first)
