"""Notes whose debris each lap met, so that the lap is let off if that debris goes."""

from engine.laps import Failure
from qualifying.queries.night import Night


def note_debris(night: Night) -> None:
    """Store the debris that each lap met. Call it before any change that may remove debris."""
    for each in night.laps:
        lap = each.lap
        new = [piece for piece in each.debris_ahead if piece not in lap.debris_met]
        if night.rules.roll_for_all_debris and lap.debris_rolls:
            new = new[: max(len(lap.debris_rolls) - len(lap.debris_met), 0)]
        elif not (lap.debris_rolls or lap.debris_crossed or lap.failure == Failure.DEBRIS):
            continue
        if new:
            lap.debris_met += new
            lap.save(update_fields=["debris_met"])
