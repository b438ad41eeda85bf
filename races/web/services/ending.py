"""The flag, the secret's revealing, and the result."""

from dataclasses import asdict

from django.utils.translation import gettext

from engine.records.fairness import FairDice, draw_of
from engine.records.verification import verify_record
from league.words import Refusal
from races.replays import stored_record
from races.web.documents import read_events
from races.web.models import Stage, WebRace
from races.web.services.asking import ask_only
from races.web.services.locking import enqueue_stage_change
from races.web.track import RaceTrack
from races.web.venues.league_round import LeagueRound


def wave_the_flag(web: WebRace, track: RaceTrack) -> None:
    """Finish the race. Its result follows in another transaction, as the round may refuse it."""
    web.race.classification = list(map(asdict, track.game.classification))
    end(web, Stage.DONE)
    enqueue_stage_change(web)


def end(web: WebRace, stage: str) -> None:
    """End the race and reveal its secret, however it ends, so that no bad start is hushed up."""
    race = web.race
    ask_only(web, ())
    draws = [draw_of(stream, d20s=rolls) for stream, rolls in sorted(web.draws.items())]
    for run in web.runs.exclude(setup={}):
        events = read_events(run.events)
        d20s = [*run.noted.get("engine_rolls", ()), *run.noted.get("debris_rolls", ())]
        draws.append(draw_of(run.stream, events, d20s))
    fair = FairDice(web.hash, web.secret.text, tuple(web.words), tuple(draws))
    race.stage, race.seed, race.fair_dice, race.error = stage, fair.seed, asdict(fair), ""
    race.save(update_fields=("stage", "seed", "fair_dice", "error", "classification"))
    web.paused_at = web.due_at = None


def publish(web: WebRace) -> None:
    """Publish the result once, and only what a second run of the whole record confirms."""
    if web.is_published or not web.race.round_id:
        return
    try:
        if not web.has_reached_its_round:
            verify_record(stored_record(web.race))
            LeagueRound(web).publish()
    except Refusal as refusal:
        # Raising it would take the draft back too, and the result would have to be typed.
        web.race.error = refusal.message.render(gettext)
    else:
        web.is_published, web.race.error = True, ""
    web.race.save(update_fields=["error"])
