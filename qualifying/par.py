"""How a total is set against its circuit's par (Q10)."""

from dataclasses import dataclass

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext

_HALF_A_TENTH = 0.05


@dataclass(frozen=True, slots=True)
class Gap:
    """A total's gap to par, to one decimal. Par is for the dry, as the words say in rain."""

    over: float
    wet: bool

    @property
    def figure(self) -> str:
        """The signed gap alone, for a narrow column."""
        if self._is_level:
            return f"±{self._size}"
        return f"+{self._size}" if self.over > 0 else f"\N{MINUS SIGN}{self._size}"

    def __str__(self) -> str:
        if self._is_level:
            return gettext("level with dry par") if self.wet else gettext("level with par")
        if self.over > 0:
            words = gettext("%(gap)s over dry par") if self.wet else gettext("%(gap)s over par")
        else:
            words = gettext("%(gap)s under dry par") if self.wet else gettext("%(gap)s under par")
        return words % {"gap": self._size}

    @property
    def _is_level(self) -> bool:
        return abs(self.over) < _HALF_A_TENTH

    @property
    def _size(self) -> str:
        return floatformat(abs(self.over), 1)


def gap_to_par(total: int | None, par: float | None, wet: bool) -> Gap | None:
    """Return a total's gap to par, or None for a failed lap or a circuit with no par."""
    # Rounded as par is, so that 16 less 15.15 is not a hair under 0.85.
    return Gap(round(total - par, 4), wet) if total and par else None
