from dataclasses import dataclass
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubsite.panel.base import member_or_404
from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui.fields import choose_from
from league.models import Driver
from league.queries.holdings import Holding, competitor_holdings
from league.scoring.rows import Side
from league.services.league_effects import LeagueEffects, league_effects
from league.services.merging import merge


class MergeForm(forms.Form):
    duplicate = forms.ModelChoiceField(Driver.objects.none(), label=_("The duplicate"))
    into = forms.ModelChoiceField(Driver.objects.none(), label=_("The one to keep"))


@dataclass(frozen=True)
class Merger:
    duplicate: str
    into: str
    holdings: list[Holding]
    effects: LeagueEffects


class MergeView(ServiceFormView):
    template = "panel/copies/merge.html"
    title = button = _("Merge")
    intro = _("The duplicate's results, rulings and names pass to the one that you keep.")
    previews = True
    form_class = MergeForm
    done = _("The two are now one.")

    def initial(self) -> dict[str, Any]:
        return {name: self.request.GET.get(name) for name in MergeForm.base_fields}

    def prepare(self, form: forms.Form) -> None:
        side = member_or_404(Side, self.kwargs["side"])
        every = self.league.drivers if side is Side.DRIVER else self.league.teams
        for name in form.fields:
            choose_from(form, name, every.filter(merged_into=None))

    def outcome(self, values: dict[str, Any]) -> Merger:
        duplicate, into = values["duplicate"], values["into"]
        holdings = competitor_holdings(duplicate)
        effects = league_effects(self.league, lambda: merge(actor=self.actor, **values))
        return Merger(duplicate.name, into.name, holdings, effects)

    def back_url(self) -> str:
        return reverse(f"admin:league_{self.kwargs['side']}_changelist")
