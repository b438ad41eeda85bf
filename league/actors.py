"""Whoever makes a change."""

from dataclasses import dataclass
from enum import StrEnum


class ActorKind(StrEnum):
    USER = "user"
    LINK = "link"
    TOKEN = "token"  # noqa: S105
    JOB = "job"
    COMMAND = "command"


@dataclass(frozen=True, slots=True)
class Actor:
    kind: ActorKind
    # Shown beside what they did, and kept if their account goes.
    name: str
    user_id: int | None = None


# Whatever the site does by itself.
SYSTEM = Actor(ActorKind.JOB, "Pitboard")
