"""What qualifying is still waiting for."""

from collections.abc import Iterable

from engine.rules import GridMethod
from league.words import Message
from league.words import gettext_noop as _
from qualifying.models import Runner
from qualifying.queries.night import Night
from qualifying.rules.grid import owing_a_d20


def loose_ends(night: Night) -> list[Message]:
    """Say whom the grid waits for, and what becomes of them if it goes ahead."""

    def about(runners: Iterable[Runner], code: str, template: str) -> list[Message]:
        names = ", ".join(night.season.name_of(runner.driver) for runner in runners)
        return [Message(code, template, names=names)] if names else []

    method, is_open = night.rules.grid, not night.session.grid_set_at
    if method is GridMethod.TIMED_LAP:
        return [
            *about(
                night.owed_a_lap,
                "yet_to_run",
                _("yet to run: %(names)s. A driver with no lap starts at the back."),
            ),
            *about(
                (each.runner for each in night.running if each.runner.takes_part),
                "on_a_lap",
                _("on a lap: %(names)s. A lap counts only once it is finished."),
            ),
            *about(
                (each.runner for each in night.owing_dice),
                "dice_owed",
                _("d20s owed: %(names)s. Pitboard rolls them, and they may fail the lap."),
            ),
        ]
    if method is GridMethod.D20 and is_open:
        rolls = {runner.key: runner.grid_rolls for runner in night.starters}
        return about(
            (night.runners[key] for key in owing_a_d20(list(rolls), rolls)),
            "yet_to_roll",
            _("yet to roll, or to break a tie: %(names)s. The running order decides for them."),
        )
    if method is GridMethod.TYPED and is_open:
        return about(
            (runner for runner in night.starters if not runner.typed_place),
            "yet_to_place",
            _("no place typed: %(names)s. A driver with no place starts at the back."),
        )
    return []
