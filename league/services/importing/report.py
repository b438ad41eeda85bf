from dataclasses import dataclass, field

from league.models import Season
from league.services.naming import listed
from league.words import Message
from league.words import gettext_noop as _


@dataclass
class Report:
    """What an import did, or in a dry run would do."""

    season: Season
    changes: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    differences: list[Message] = field(default_factory=list)

    def changed(self, code: str, template: str, items: list[str] | list[int]) -> None:
        if items:
            names = listed([str(item) for item in dict.fromkeys(items)], most=30)
            self.changes.append(Message(code, template, count=len(items), names=names))

    def note(self, code: str, template: str, /, **arguments: object) -> None:
        self.notes.append(Message(code, template, **arguments))

    @property
    def summary(self) -> list[Message]:
        return self.changes or [Message("no_changes", _("No changes."))]
