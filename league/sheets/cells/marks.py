"""Asks once for the whole sheet about each mark or word that the grammar does not know."""

from collections.abc import Mapping, Sequence

from league.names import name_key
from league.scoring.rows import Kind, Status
from league.sheets.cells.figures import Figure, Mark
from league.words import Message, Question
from league.words import gettext_noop as _

NOTHING, LEFT_OUT = "nothing", "ignored"

MARK_NAMES: dict[str, str] = {
    NOTHING: _("Nothing that changes the result"),
    Status.FINISHED: _("The car finished"),
    Status.RETIRED: _("The car retired"),
    Status.DISQUALIFIED: _("The car was disqualified"),
    Status.DID_NOT_START: _("The car did not start"),
    Mark.POLE: _("Pole"),
    Mark.FASTEST_LAP: _("Fastest lap"),
    Kind.RACE: _("A race"),
    Kind.SPRINT: _("A sprint"),
    LEFT_OUT: _("No race: leave these rows out"),
}
BESIDE_A_FIGURE = (NOTHING, Status.RETIRED, Status.DISQUALIFIED, Mark.POLE, Mark.FASTEST_LAP)
ALONE = (Status.DID_NOT_START, Status.RETIRED, Status.DISQUALIFIED, Status.FINISHED)
KINDS = (Kind.RACE, Kind.SPRINT, LEFT_OUT)
_MOST_ASKED = 12


def mark_key(mark: str) -> str:
    return f"mark:{name_key(mark[:40])}"


class Marks:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self._given = answers
        # Every question that came up, and the answers to those that have one.
        self.met: dict[str, Question] = {}
        self.answers: dict[str, str] = {}

    @property
    def questions(self) -> list[Question]:
        return [each for key, each in self.met.items() if key not in self.answers][:_MOST_ASKED]

    def meaning(self, mark: str, choices: Sequence[str], place: Message) -> str:
        """Return what a mark means. Until that is answered, the first choice stands in."""
        key = mark_key(mark)
        if key not in self.met:
            asked = Message("which_mark", _("what does “%(mark)s” mean?"), mark=mark[:40])
            names = {str(each): Message(each, MARK_NAMES[each]) for each in choices}
            self.met[key] = Question(key, asked.at(place), names, mark[:40])
        if (answer := self._given.get(key, "")) not in MARK_NAMES:
            return choices[0]
        self.answers[key] = answer
        return answer

    def understood(self, read: Figure, place: Message) -> Figure:
        """Return a figure with its unknown mark put into the grammar's terms."""
        choices = ALONE if read.number is None else BESIDE_A_FIGURE
        answer, known = self.meaning(read.unknown, choices, place), read._replace(unknown="")
        mark = next((each for each in (*Status, *Mark) if each == answer), None)
        return known.with_mark(mark) if mark else known
