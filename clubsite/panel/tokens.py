"""A league's API tokens."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubsite.api.tokens import issue_token, revoke_token
from clubsite.models import Token
from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui.addresses import site_address
from clubsite.ui.fields import name_field


class TokenForm(forms.Form):
    name = name_field(
        _("Name"), help_text=_("What it is for. It is shown as the author of its changes.")
    )
    access = forms.ChoiceField(
        label=_("Access"),
        choices=Token.Access.choices,
        initial=Token.Access.READ,
        widget=forms.RadioSelect,
    )


class TokensView(ServiceFormView):
    template = "panel/tokens.html"
    title = _("API tokens")
    form_class = TokenForm
    button = _("Make a token")
    done = ""

    def perform(self, values: dict[str, Any]) -> None:
        self.secret = issue_token(league=self.league, actor=self.actor, **values)

    def submit(self, form: forms.Form) -> HttpResponse:
        response = super().submit(form)
        if isinstance(response, HttpResponseRedirect):
            # To survive a redirect, the secret would have to be stored.
            api = f"{site_address(self.request)}/api/v1/leagues/{self.league.slug}/"
            trial = f'curl -H "Authorization: Bearer {self.secret}" {api}'
            return self.show_form(self.make_form(None), secret=self.secret, trial=trial)
        return response

    def context(self) -> dict[str, Any]:
        return {"tokens": self.league.tokens.filter(revoked_at=None)}


class RevokeTokenView(ServiceFormView):
    title = button = _("Revoke the token")
    intro = _("Every script that uses it stops working at once.")
    done = _("The token is revoked.")

    @cached_property
    def token(self) -> Token:
        return get_object_or_404(self.league.tokens, public_id=self.kwargs["token"])

    def perform(self, values: dict[str, Any]) -> None:
        revoke_token(token=self.token, actor=self.actor)

    def back_url(self) -> str:
        return reverse("admin:tokens", args=[self.league.slug])

    def context(self) -> dict[str, Any]:
        return {"subject": self.token.name}
