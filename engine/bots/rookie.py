"""`rookie`: drives like a newcomer, in the car from the box and one corner at a time."""

from engine.boards.board import Board
from engine.bots.club import ClubBot
from engine.cars import STANDARD, Car
from engine.racing.decisions import Option
from engine.racing.gears import GearOption
from engine.racing.race import Race
from engine.rules import RuleSet
from engine.tyres import Tyres

_TOP_GEAR = 5


class RookieBot(ClubBot):
    name = "rookie"
    corners_ahead = 1
    favourite = STANDARD

    def tyres(
        self, board: Board, rules: RuleSet, car: Car, *, wet: bool, laps: int | None
    ) -> Tyres:
        return Tyres.WET if wet and rules.tyre_choice else Tyres.HARD

    def decide(self, race: Race) -> Option:
        """Decide as `club` does, but never dare 6th."""
        wanted = super().decide(race)
        too_fast = isinstance(wanted, GearOption) and wanted.gear > _TOP_GEAR
        return GearOption(_TOP_GEAR) if too_fast else wanted


BOT = RookieBot()
