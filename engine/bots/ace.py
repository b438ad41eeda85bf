"""`ace`: takes the option with the fewest expected turns, and adds what the tables cannot know."""

from collections.abc import Sequence
from typing import cast

from engine.boards.board import Board
from engine.bots.building import share_out
from engine.bots.hazards import FRAGILE, hazards_of
from engine.bots.traffic import hindrance, road_of
from engine.cars import STANDARD, Car
from engine.dice import D20, GEAR_DICE
from engine.planning.prospects import RaceProspects, TimedProspects
from engine.planning.racing import plan_for
from engine.planning.timed import timed_plan
from engine.planning.wear_budget import DISASTER
from engine.racing.damage import damage_in
from engine.racing.decisions import Due, Option, ServiceOption
from engine.racing.gears import GearOption
from engine.racing.moves import MoveOption, MoveOptions
from engine.racing.qualifying import QualifyingLap
from engine.racing.race import Race
from engine.racing.state import RACING
from engine.rules import RuleSet
from engine.search import Setting
from engine.tyres import Tyres, grip

# In turns: the three cells of a slipstream, and a slow stop in place of one that may be quick.
_TOW, _SLOW_STOP = 0.2, 0.3
# A table plans to use its brakes. In traffic the last of them are what gets a blocked car by.
_LAST_BRAKES = (0.7, 0.35, 0.15)


class AceBot:
    name = "ace"

    def build(self, board: Board, rules: RuleSet, *, laps: int) -> Car:
        """Build a car, with each point where it saves the most turns on this board."""
        kinds = [Tyres.HARD, Tyres.SOFT] if rules.tyre_choice else [Tyres.HARD]
        plans = [plan_for(board, grip(kind, wet=False)) for kind in kinds]
        danger = hazards_of(board, rules.damage(wet=False)).danger

        def turns(car: Car) -> float:
            racing = min(plan.from_the_line(board, laps, car) for plan in plans)
            brakes = 2 * laps * sum(_LAST_BRAKES[car.brakes :])
            # The tables count on each stop fitting as many tyre points as the standard car has.
            racing += laps * max(STANDARD.tyres - car.tyres, 0)
            return racing + brakes + sum(danger(p, getattr(car, p), laps) for p in FRAGILE)

        return share_out(
            rules, lambda car, part: turns(car._replace(**{part: getattr(car, part) + 1}))
        )

    def tyres(
        self, board: Board, rules: RuleSet, car: Car, *, wet: bool, laps: int | None
    ) -> Tyres:
        if not rules.tyre_choice:
            return Tyres.HARD

        def turns(kind: Tyres) -> float:
            hold = grip(kind, wet=wet)
            if laps is None:
                return timed_plan(board, hold, min(rules.most_gears_dropped, 4)).total
            return plan_for(board, hold).from_the_line(board, laps, car)

        return Tyres.WET if wet else min((Tyres.HARD, Tyres.SOFT), key=turns)

    def decide(self, race: Race) -> Option:
        due = race.due
        assert due is not None, "the race is over"
        if isinstance(race, QualifyingLap):
            return _qualify(race, due)
        driver = _Driver(race, due)
        if due.kind == "gear":
            return driver.gear()
        return driver.service() if due.kind == "service" else driver.move()


def _qualify(race: Race, due: Due) -> Option:
    ahead = TimedProspects(race.setup, race.state, due.car)

    # Q9: a cell of debris may fail the lap, which is half as bad as going out of a race.
    debris = DISASTER * race.setup.rules.qualifying_debris_figure / (2 * len(D20))

    def total(option: Option) -> float:
        if isinstance(option, GearOption):
            return ahead.rolling(option)
        assert isinstance(option, MoveOption)
        return ahead.after(option) + option.debris * debris

    return min(due.options, key=total)


class _Driver:
    """Prices one decision's options, in turns."""

    def __init__(self, race: Race, due: Due) -> None:
        self.due, self.car, self.state, self.setup = due, due.car, race.state, race.setup
        self.ahead = RaceProspects(race.setup, race.state, due.car)
        self.hazards = hazards_of(race.setup.board, race.setup.rules.damage(wet=False))
        self.damage = damage_in(race.setup, race.state)
        self.laps = min(self.ahead.laps, race.setup.laps)
        self.others = {car.cell: car for car in self.state.cars if car.status is RACING}
        del self.others[due.car.cell]

    def gear(self) -> Option:
        """Choose a gear. Traffic only adds, so one that is worse without it is not searched."""
        car, priced = self.car, []
        options = cast("Sequence[GearOption]", self.due.options)
        for turns, option in zip(self.ahead.rolling_each(options), options, strict=True):
            wears = option.gear >= 5 or option.brakes
            priced.append((turns + self._wear(option) if wears else turns, option))
        priced.sort()
        if not self.others or car.owes_pit_stop:
            return priced[0][1]
        best, least = priced[0][1], float("inf")
        for turns, option in priced:
            if turns >= least:
                break
            if (total := turns + self._traffic(option)) < least:
                best, least = option, total
        return best

    def _wear(self, option: GearOption) -> float:
        engine = self.hazards.price("engine", self.car.points.engine, self.laps)
        wear = engine * option.engine + self._for_brakes(option.brakes)
        if option.gear >= 5:
            # D3: one roll in ten of every car in 5th or 6th is a top roll.
            fast = 1 + len([other for other in self.others.values() if other.gear >= 5])
            wear += engine * fast * 0.1 * (self.damage.engine / len(D20))
        return wear

    def _traffic(self, option: GearOption) -> float:
        car, grip, road = self.car, self.ahead.grip, road_of(self.setup.board)
        faces, cars = GEAR_DICE[option.gear], sum(map(road.bit.__getitem__, self.others))
        stops = car.stops if car.crossings else car.cell.section.stops
        if road.is_open(car.cell, stops, faces[-1] + grip.skid, cars):
            return 0
        setting = Setting(self.others.keys(), self.state.debris)
        return hindrance(car, stops, car.points.brakes - option.brakes, grip, faces, setting)

    def _for_brakes(self, spent: int) -> float:
        left = self.car.points.brakes
        if not self.others:
            return 0
        return sum(_LAST_BRAKES[left - spent : left]) * min(self.laps, 2) / 2

    def move(self) -> Option:
        """Choose a move. In a field it keeps its brakes, unless that costs something."""
        options = self.due.options
        if self.others and isinstance(options, MoveOptions) and options.unbraked:
            best = self._best_of(options.unbraked)
            assert isinstance(best, MoveOption)
            owed = best.route.cell.section.stops - best.route.stops - 1
            if not (best.overshot or best.lost or best.debris or owed > 0) and self._is_safe(best):
                return best
        return self._best_of(options)

    def _is_safe(self, move: MoveOption) -> bool:
        """Say whether nothing is at stake now, and the next corner suits this gear."""
        return self.car.points.body > 1 and self.ahead.after(move) < self.ahead.before_the_roll()

    def _best_of(self, options: Sequence[Option]) -> Option:
        """Return the cheapest option. Hazards add and a tow saves little, so few are priced."""
        car = self.car
        moves = cast("Sequence[MoveOption]", options[self.due.kind == "slipstream" :])
        turns = self.ahead.after_each(moves)
        if car.repairs and car.points[3:] != car.built[3:] and car.cell.on_track and self.others:
            for number, move in enumerate(moves):
                if not move.route.cell.on_track:
                    turns[number] -= self._worth_of_repairs()
        if len(moves) < len(options):
            turns.insert(0, self.ahead.staying())
        best, least, tow = 0, float("inf"), _TOW * self._may_be_towed(moves)
        for number in sorted(range(len(turns)), key=turns.__getitem__):
            if turns[number] - tow >= least:
                break
            if (total := turns[number] + self._risks(options[number])) < least:
                best, least = number, total
        return options[best]

    def _may_be_towed(self, moves: Sequence[MoveOption]) -> bool:
        """L1: say whether any of these moves may earn a slipstream."""
        if self.car.gear < 4 or not self.setup.rules.slipstream:
            return False
        return not self.others.keys().isdisjoint([move.route.cell.ahead for move in moves])

    def _risks(self, option: Option) -> float:
        car, others = self.car, self.others
        cell, extra = car.cell, 0.0
        if isinstance(option, MoveOption):
            if option.finishes or option.out:
                return 0
            cell = option.route.cell
            if option.debris:
                handling = self.hazards.price("handling", car.points.handling, self.laps)
                extra += option.debris * (self.damage.debris / len(D20)) * handling
            if option.brakes:
                extra += self._for_brakes(option.brakes)
            if not cell.on_track:
                return extra
            front = others.get(cell.ahead) if cell.ahead else None
            clean = not (option.braked or option.lost or option.overshot or cell.in_corner)
            if front and clean and self.setup.rules.slipstream and car.gear >= front.gear >= 4:
                extra -= _TOW
        if near := (cell.ahead in others) + sum(map(others.__contains__, cell.beside)):
            body = self.hazards.price("body", car.points.body, self.laps)
            extra += near * (self.damage.collision / len(D20)) * body
        return extra

    def _worth_of_repairs(self) -> float:
        """Return what mending the fragile parts is worth, less the price of a slow stop."""
        car, laps = self.car, max(self.laps - 1, 1)
        gains = [
            self.hazards.price(part, getattr(car.points, part) + 1, laps)
            for part in FRAGILE
            if getattr(car.points, part) < getattr(car.built, part)
        ]
        return max(sum(sorted(gains, reverse=True)[: car.repairs]) - _SLOW_STOP, 0)

    def service(self) -> Option:
        car, laps = self.car, max(self.laps - (not self.car.cell.past_line), 1)

        def turns(option: Option) -> float:
            assert isinstance(option, ServiceOption)
            mended = Car(*(n + option.repairs.count(p) for p, n in car.points._asdict().items()))
            slow = bool(option.repairs)
            racing = self.ahead.stopping(option.tyres, mended.brakes, mended.gearbox, slow=slow)
            if not self.others:
                return racing
            risks = sum(self.hazards.danger(part, getattr(mended, part), laps) for part in FRAGILE)
            return racing + risks + sum(_LAST_BRAKES[mended.brakes :]) * min(laps, 2) / 2

        suited = (
            option
            for option in self.due.options
            if isinstance(option, ServiceOption)
            if (option.tyres is Tyres.WET) == self.ahead.wet or not self.setup.rules.tyre_choice
        )
        return min(suited, key=turns)


BOT = AceBot()
