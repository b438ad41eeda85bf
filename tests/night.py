"""Short ways to say what happened on a club's race night."""

import inspect

from league.models import Heat
from league.queries.line_ups import final_line_up
from league.services import entries
from league.services.next_season import Ownership, start_next_season
from league.sheets.lists import read_signups
from qualifying.queries.night import Night
from qualifying.queries.pits import Pits
from qualifying.services import attendance, grid, laps, overrides, pits
from qualifying.services.formats import set_format
from qualifying.services.sheets import import_sheet
from qualifying.sheets.reading import read_sheet
from qualifying.wording import explain


def sign_up(club, lines):
    signups = read_signups(lines)
    entries.sign_up(season=club.season, signups=signups, answers={"names": "="}, actor=club.actor)


def next_season(club, **ownership):
    teams = {
        club.named(team): Ownership("", ownership.get(team, True)) for team in ("Comet", "Heron")
    }
    return start_next_season(
        previous=club.season,
        name="2027",
        teams=teams,
        seats={entry.driver: entry.team for entry in final_line_up(club.season)},
        same_circuits=True,
        actor=club.actor,
    )


def names(lines):
    return " ".join(line.runner.driver.name for line in lines)


def reasons(lines):
    return {line.runner.driver.name: explain(line.reasons) for line in lines}


class Evening:
    def __init__(self, club, number=1, season=None):
        self.club, self.number, self._season = club, number, season

    @property
    def round(self):
        return (self._season or self.club.season).rounds.get(number=self.number)

    @property
    def heat(self):
        return Heat.main(self.round)

    @property
    def night(self):
        return Night(self.heat)

    @property
    def pits(self):
        return Pits(self.night)

    @property
    def order(self):
        return names(self.night.running_order)

    @property
    def grid(self):
        return names(self.night.grid)

    @property
    def stands(self):
        return {turn.competitor.name: turn.stand for turn in self.pits.turns}

    def do(self, service, **arguments):
        takes_heat = "heat" in inspect.signature(service).parameters
        subject = {"heat": self.heat} if takes_heat else {"round_": self.round}
        return service(**subject, actor=self.club.actor, **arguments)

    def format(self, **changes):
        set_format(season=self.round.season, actor=self.club.actor, **changes)

    def mark(self, drivers, state):
        drivers = list(map(self.club.named, drivers.split()))
        self.do(attendance.set_attendance, drivers=drivers, attendance=state)

    def lap(self, driver, rolls=None, **figures):
        figures = laps.Figures(rolls, **figures)
        return self.do(laps.record_lap, driver=self.club.named(driver), figures=figures)

    def qualify(self, **rolls):
        """Runs these laps in the order given, and sets the grid."""
        ran = {driver: self.lap(driver, count) for driver, count in rolls.items()}
        self.do(grid.set_grid)
        return ran

    def correct(self, lap, rolls, **figures):
        laps.correct_lap(lap=lap, figures=laps.Figures(rolls, **figures), actor=self.club.actor)

    def rule(self, lap, ruling, reason="The die was cocked"):
        laps.rule_on_lap(lap=lap, ruling=ruling, reason=reason, actor=self.club.actor)

    def move(self, order, driver, place, reason="Has a train to catch"):
        driver = self.club.named(driver)
        self.do(overrides.move_driver, order=order, driver=driver, place=place, reason=reason)

    def load(self, content, **answers):
        content = content.encode() if isinstance(content, str) else content
        return self.do(import_sheet, sheet=read_sheet("laps.csv", content, {}), answers=answers)

    def open_pits(self, stands, *picks, **plan):
        self.do(pits.plan_pit_choice, stands=stands, **plan)
        for stand in picks:
            self.pick(stand)

    def pick(self, stand, turn=None, **who):
        self.do(pits.pick_stand, turn=turn or self.pits.due.number, stand=stand, **who)
