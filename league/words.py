"""The engine's messages and refusals, and the questions that only a commissioner can answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.words import Message, Refusal, figure, gettext_noop, located

__all__ = ["Message", "Question", "Refusal", "Unanswered", "figure", "gettext_noop", "located"]


@dataclass(frozen=True)
class Question:
    """A doubt that only a person can settle. The answer is one of the keys of `choices`."""

    key: str
    message: Message
    choices: Mapping[str, Message | str]
    # The column or mark that it is about, as a command's flag names it.
    subject: str = ""


class Unanswered(Refusal):
    """A stop for questions: nothing is wrong, but the work cannot go on without the answers."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__("unanswered", "%(first)s", first=questions[0].message)
        self.questions = questions

    def locate(self, place: Message | str) -> None:
        super().locate(place)
        self.questions = [replace(q, message=q.message.at(place)) for q in self.questions]


# How a service settles a question that has a safe default, which is its first choice.
Ask = Callable[[Question], str]


def take_default(question: Question) -> str:
    return next(iter(question.choices))


def asking(answers: Mapping[str, str]) -> Ask:
    """Return a way to ask that stops the work until `answers` has each answer."""

    def ask(question: Question) -> str:
        if answers.get(question.key) not in question.choices:
            raise Unanswered([question])
        return answers[question.key]

    return ask
