"""A costliest decision, in sentences."""

from engine.analysis.shapes import Mistake, Way
from engine.cars import PART_NAMES
from engine.words import Message, figure
from engine.words import gettext_noop as _

_TYRES = {"hard": _("Hard"), "soft": _("Soft"), "wet": _("Wet")}


def describe(mistake: Mistake | None) -> list[Message]:
    """Say what was done and what was better, with any risk of going out."""
    if mistake is None:
        return []
    chosen, better = mistake.chosen, mistake.better
    sentences = [
        Message(
            "mistake",
            _("Turn %(turn)s, from %(cell)s. Chosen: %(chosen)s. Better: %(better)s."),
            turn=mistake.turn,
            cell=mistake.cell,
            chosen=name_way(mistake, chosen),
            better=name_way(mistake, better),
        )
    ]
    if chosen.risk > better.risk:
        template = _("The chance of going out on that turn was %(chosen)s%%, against %(better)s%%.")
        risks = {"chosen": round(100 * chosen.risk), "better": round(100 * better.risk)}
        sentences.append(Message("risk", template, **risks))
    cost = figure(round(mistake.cost, 1))
    return [*sentences, Message("cost", _("Cost in turns: %(turns)s."), turns=cost)]


def name_way(mistake: Mistake, way: Way) -> Message:
    if mistake.kind == "gear":
        return Message("gear", _("gear %(gear)s"), gear=way.gear)
    if mistake.kind == "service":
        tyres = Message("tyres", _TYRES[way.tyres])
        named = Message("service", _("new tyres (%(tyres)s)"), tyres=tyres)
        for part in way.repairs:
            mended = Message("part", PART_NAMES[part])
            named = Message("repair", _("%(way)s, a repair (%(part)s)"), way=named, part=mended)
        return named
    if mistake.kind == "slipstream" and not way.path:
        return Message("stay", _("no slipstream"))
    template = _("a move to %(cell)s")
    if way.enters_pits:
        template = _("into the pits, to %(cell)s")
    elif mistake.kind == "slipstream":
        template = _("a slipstream to %(cell)s")
    named = Message("move", template, cell=(way.ends or way.crashes)[0])
    if way.brakes:
        named = Message("brakes", _("%(way)s, braking by %(cells)s"), way=named, cells=way.brakes)
    if way.overshot:
        template = _("%(way)s, overshooting by %(cells)s")
        named = Message("overshot", template, way=named, cells=way.overshot)
    return named
