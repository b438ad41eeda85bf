"""The roles of a qualifying sheet's columns, and the words that clubs put above them."""

import re
from enum import StrEnum, auto

from league.names import plain_words
from league.sheets.vocabulary import NAMING, meaning_of, vocabulary
from league.words import gettext_noop as _


class Role(StrEnum):
    RUN = auto()
    DRIVER = auto()
    TYRES = auto()
    ENGINE = auto()
    ROLLS = auto()
    OVERSHOT = auto()
    PENALTIES = auto()
    TIME = auto()
    FAILURE = auto()
    ENGINE_ROLLS = auto()
    DEBRIS_ROLLS = auto()
    MARSHAL = auto()
    TOTAL = auto()
    FIRST_NAME = auto()
    # A tick for a lap that did not fail.
    COMPLETED = auto()
    IGNORED = auto()


ROLE_NAMES = {
    Role.DRIVER: _("Driver"),
    Role.FIRST_NAME: _("First name"),
    Role.RUN: _("Running order"),
    Role.ROLLS: _("Rolls"),
    Role.OVERSHOT: _("Cells overshot"),
    Role.PENALTIES: _("Penalties"),
    Role.TOTAL: _("Total"),
    Role.TIME: _("Time"),
    Role.FAILURE: _("Failed lap"),
    Role.COMPLETED: _("Completed lap"),
    Role.TYRES: _("Tyres"),
    Role.ENGINE: _("Engine"),
    Role.ENGINE_ROLLS: _("Engine d20s"),
    Role.DEBRIS_ROLLS: _("Debris d20s"),
    Role.MARSHAL: _("Marshal"),
    Role.IGNORED: _("Ignored"),
}


# Each is written without the words that `_FILLERS` takes out.
_ROLES = vocabulary(
    {
        Role.RUN: "run, run order, order, running order, ordre, passage, ordre passage, orden, "
        "orden salida, turno",
        Role.FIRST_NAME: "first name, given name, forename, prenom",
        Role.TYRES: "tyres, tyre, tires, tire, compound, pneus, pneu, pneumatiques, gommes, "
        "neumaticos, neumatico, ruedas, gomas",
        Role.ENGINE: "engine, moteur, motor",
        Role.ROLLS: "rolls, roll, dice rolls, die rolls, throws, turns, moves, coups, lancers, "
        "lancers des, lances, jets, jets des, tiradas, tiradas dado, tiradas dados, lanzamientos, "
        "turnos",
        Role.OVERSHOT: "overshot, overshoot, overshoots, cells overshot, overshot cells, cells, "
        "spaces, spaces overshot, sortie, sorties, sortie virage, sorties virage, cases, "
        "cases sortie, cases depassees, casillas, casillas pasadas",
        Role.PENALTIES: "penalties, penalty, pen, pens, penalty rolls, penalites, penalite, "
        "penal, malus, strafe, strafen, straf, straff, penalita, coups penalite, penalizaciones, "
        "penalizacion, sanciones, sancion",
        Role.TIME: "time, lap time, stopwatch, timer, temps, temps tour, temps reel, "
        "temps chrono, chrono, chronometre, tiempo, tiempo vuelta, crono, cronometro",
        Role.FAILURE: "failure, failed, fail, status, cause, failure cause, cause failure, "
        "echec, cause echec, incident, statut, etat, fallo, causa, incidente, incidencia, estado",
        Role.ENGINE_ROLLS: "engine rolls, engine roll, engine dice, engine d20, engine d20s, "
        "d20 moteur, des moteur, jets moteur, lancers moteur, tiradas motor, d20 motor",
        Role.DEBRIS_ROLLS: "debris rolls, debris roll, debris dice, debris d20, debris d20s, "
        "d20 debris, des debris, jets debris, lancers debris, tiradas restos, d20 restos",
        Role.MARSHAL: "marshal, marshall, commissaire, commissaire course, comisario",
        Role.TOTAL: "total, temps absolu, tiempo absoluto",
    }
)
# Words that leave a heading's meaning as it is: "Nb de coups", "Tyre type", "Time (mm:ss)".
_FILLERS = re.compile(
    r"number|nombre|numero|num|nbre|nbr|nb|no|n|count|of|de|del|du|d|l|au|in|en|type|tipo"
    r"|points?|pts|puntos|s|secs?|seconde?s|seg|segundos|m|mm|ss|min|hh|cc|0+"
)


def role_named(heading: str) -> Role | None:
    words = [word for word in plain_words(heading[:60]) if not _FILLERS.fullmatch(word)]
    if meaning_of(heading) in NAMING or any(meaning_of(word) is NAMING[0] for word in words):
        return Role.DRIVER
    if found := _ROLES.get("".join(words)):
        return found
    # "Total penalties" are the penalties. "Total rolls" may or may not include them.
    rest = _ROLES.get("".join(word for word in words if word != "total"))
    return rest if rest in (Role.PENALTIES, Role.OVERSHOT) else None
