"""How a season's damage figures compare with those that the bots were tuned under."""

from functools import lru_cache

from engine.rules import PROUT, Damage


@lru_cache(maxsize=8)
def harshness(damage: Damage, *, wet: bool) -> dict[str, float]:
    """Return each part's risk, where the default rules' is 1."""
    usual = PROUT.damage(wet=wet)
    return {
        "handling": damage.debris / usual.debris,
        "body": damage.collision / usual.collision,
        "engine": damage.engine / usual.engine,
    }
