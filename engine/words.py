"""Messages and refusals. They stay untranslated until someone reads them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


def gettext_noop(template: str) -> str:
    """Mark a template for translation, without needing Django."""
    return template


_ = gettext_noop


class Message:
    """Something to tell a person. An argument may be another message."""

    def __init__(self, code: str, template: str, /, **arguments: object) -> None:
        self.code = code
        self.template = template
        self.arguments = arguments

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.arguments.items()
        }

    def at(self, place: "Message | str") -> "Message":
        """Return the same message, led by the file, row or field that it is about."""
        return Message(self.code, _("%(place)s: %(cause)s"), place=place, cause=self)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Message {self.code}: {self}>"


def figure(number: int | float) -> Message | str:
    """Format a number for a message. Separators are translated: 1,000 is one in French."""
    whole, point, decimals = str(number).partition(".")
    if point:
        template = _("%(whole)s.%(decimals)s")
        return Message("figure", template, whole=whole, decimals=decimals)
    if abs(number) < 1000:
        return whole
    template = _("%(thousands)s,%(units)s")
    return Message("figure", template, thousands=figure(int(whole[:-3])), units=whole[-3:])


class Refusal(Exception):
    """Input or a change that Pitboard will not take, with what a person can do about it."""

    def __init__(self, code: str, template: str, /, **arguments: object) -> None:
        super().__init__(code)
        self.code = code
        self.message = Message(code, template, **arguments)

    def locate(self, place: Message | str) -> None:
        self.message = self.message.at(place)

    def __str__(self) -> str:
        return str(self.message)


@contextmanager
def located(place: Message | str) -> Iterator[None]:
    """Say where any refusal raised inside the block was met."""
    try:
        yield
    except Refusal as refusal:
        refusal.locate(place)
        raise
