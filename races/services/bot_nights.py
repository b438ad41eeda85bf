"""Bots go through a round's desk, by the same services as people. What is already done stands."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from django.db import transaction

from engine import Car, Entrant, SeededDice, load_board
from engine.boards.board import Board
from engine.dice import D20
from engine.laps import Conditions
from engine.rules import GridMethod
from engine.weather import Weather
from league import limits
from league.actors import SYSTEM
from league.jobs.subprocesses import Compute
from league.models import Round, Season
from league.services.changes import lock_league
from league.words import Refusal
from league.words import gettext_noop as _
from qualifying.models import Lap
from qualifying.queries.night import Night
from qualifying.queries.pits import Pits
from qualifying.services import conditions, grid, laps, pits
from qualifying.services.nights import open_night
from qualifying.services.pit_turns import default_stand
from races import computing
from races.computing import Document, DrivenLap, Outfit, without_board
from races.line_up import line_up, stands_of, weather_table
from races.models import Race
from races.queries import gives_a_result, race_cars
from races.services.cars import set_cars, set_race_weather
from races.services.desk import close_step
from races.services.taking_back import note_desk
from races.steps import Progress, State, Step


def overtaken() -> Refusal:
    return Refusal("overtaken", _("the round was changed, or got a result, while the bots raced."))


def fit_out(race: Race, compute: Compute) -> Outfit:
    """It can take seconds, so it is done before the league is locked."""
    assert race.round is not None
    night = Night(race.round)
    outfit: Outfit = compute(computing.outfit, race.board, night.rules, night.race_laps, race.bot)
    return outfit


def drive_laps(
    race: Race, outfit: Outfit, compute: Compute, report: Callable[[float], object]
) -> dict[str, DrivenLap]:
    """A lap for everyone who is still to run. Nothing is saved, and nothing is locked meanwhile."""
    assert race.round is not None
    night = Night(race.round)
    if night.session.grid_set_at or night.rules.grid is not GridMethod.TIMED_LAP:
        return {}
    sky, rules, waiting = _conditions(race, night), night.rules, night.to_run
    own = Entrant("", outfit.car, outfit.qualifying_tyres[sky.wet])
    chosen = Progress(night).states[Step.CONDITIONS] is State.DONE
    built = {car.runner.key: car.car for car in race_cars(night) if car.pk}
    driven: dict[str, DrivenLap] = {}
    debris: list[str] = []
    for line in waiting:
        report(len(driven) / len(waiting))
        runner, seed = line.runner, f"{race.seed}:lap:{line.position}"
        entrant = Entrant("", Car(engine=runner.engine), runner.tyres) if chosen else own
        if not chosen and runner.key in built:
            entrant = replace(own, car=built[runner.key])
        lap = compute(computing.qualify, race.board, entrant, rules, sky, debris, seed, race.bot)
        driven[runner.key] = lap
        debris += [lap.leaves_debris] if lap.leaves_debris else []
    return driven


def prepare_race(race: Race, outfit: Outfit, driven: Mapping[str, DrivenLap]) -> None:
    """Take the round to its start, and keep the race's set-up. A preview then rolls it all back."""
    assert race.round is not None
    round_, board = race.round, load_board(race.board)
    with transaction.atomic():
        lock_league(race.league)
        with transaction.atomic():
            if not race.heat:
                Season.objects.filter(pk=round_.season_id).update(closed_at=None)
                Round.objects.filter(pk=round_.pk).update(status=Round.Status.SCHEDULED)
            night = open_night(round_)
            if race.heat and not gives_a_result(night):
                raise overtaken()
            race.desk_before = note_desk(Progress(night))
            _choose_stands(round_, board)
            records = _qualify(race, round_, driven)
            _build_cars(race, round_, outfit)
            for step in Step.RESULT.earlier:
                close_step(round_=round_, step=step, actor=SYSTEM)
            setup, crews = line_up(Progress(Night(round_)), board)
            race.setup = without_board(setup)
            race.crews = [crew | {"bot": race.bot} for crew in crews]
            transaction.set_rollback(not race.heat)
        race.qualifying_laps = [
            records[crew["driver"]] | {"car": number}
            for number, crew in enumerate(race.crews)
            if crew["driver"] in records
        ]
        Race.objects.filter(pk=race.pk).update(
            setup=race.setup,
            crews=race.crews,
            qualifying_laps=race.qualifying_laps,
            desk_before=race.desk_before,
        )


def _weather(race: Race, session: str) -> tuple[Weather, int | None]:
    """W1, from a stream of its own."""
    if table := weather_table(race):
        roll = SeededDice(f"{race.seed}:weather:{session}").roll(D20)
        return table.weather(roll), roll
    return Weather.SUN, None


def _conditions(race: Race, night: Night) -> Conditions:
    session, circuit = night.session, night.round.circuit
    known = session.conditions
    if night.laps:
        return known
    wet = (
        known.wet
        if session.weather or not night.rules.weather
        else _weather(race, "qualifying")[0].starts_wet
    )
    usual = circuit.temperature if circuit else None
    return replace(
        known, wet=wet, temperature=usual if known.temperature is None else known.temperature
    )


def _choose_stands(round_: Round, board: Board) -> None:
    night = open_night(round_)
    if not (stands := stands_of(night, board)):
        return
    if not Pits(night).draft:
        pits.plan_pit_choice(round_=round_, stands=min(len(stands), limits.STANDS), actor=SYSTEM)
    pits.end_windows(round_=round_, actor=SYSTEM)
    while turn := (choice := Pits(Night(round_))).due:
        pits.pick_stand(round_=round_, turn=turn.number, stand=default_stand(choice), actor=SYSTEM)


def _qualify(race: Race, round_: Round, driven: Mapping[str, DrivenLap]) -> dict[str, Document]:
    """The records of the laps that were entered, by driver. One run meanwhile stands instead."""
    night, records = Night(round_), {}
    if driven and not night.laps:
        sky = _conditions(race, night)
        if night.rules.weather and not night.session.weather:
            weather, roll = _weather(race, "qualifying")
            table = weather_table(race)
            conditions.set_weather(
                round_=round_, weather=weather, roll=roll, table=table, actor=SYSTEM
            )
        celsius = None if sky.temperature is None else int(sky.temperature)
        conditions.set_conditions(
            round_=round_, temperature=celsius, engine_figure=sky.engine_figure, actor=SYSTEM
        )
    for line in night.to_run:
        if own := driven.get(line.runner.key):
            lap, records[line.runner.key] = own.noted, own.record
            saved = laps.record_lap(
                round_=round_,
                driver=line.runner.driver,
                figures=laps.Figures.of(lap),
                tyres=lap.tyres,
                engine=lap.engine,
                actor=SYSTEM,
            )
            Lap.objects.filter(pk=saved.pk).update(by_bot=True)
    if night.rules.grid is GridMethod.D20 and not night.session.grid_set_at:
        grid.roll_for_grid(round_=round_, rolls={}, roll_the_rest=True, actor=SYSTEM)
    return records


def _build_cars(race: Race, round_: Round, outfit: Outfit) -> None:
    night = Night(round_)
    if night.rules.weather and not Progress(night).desk.weather:
        weather, roll = _weather(race, "race")
        table = weather_table(race)
        set_race_weather(round_=round_, weather=weather, roll=roll, table=table, actor=SYSTEM)
    tyres = outfit.race_tyres[Progress(night).desk.is_wet]
    bare = (car.runner.driver for car in race_cars(night) if not car.pk)
    set_cars(
        round_=round_,
        cars=dict.fromkeys(bare, (tyres, outfit.car)),
        by_bot=True,
        actor=SYSTEM,
    )
