"""A forgotten password: a link by email where that is set up, and otherwise whom to ask."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views import View
from django.views.decorators.cache import never_cache

from clubsite.panel.accounts import login
from clubsite.ui.addresses import visitor_address
from league.services.account_emails import ask_for_reset
from league.services.throttle import Throttled


def email_field(**options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label=_("Your email address"), max_length=254, widget=widget, **options)


class ResetForm(forms.Form):
    email = email_field()


@method_decorator(never_cache, name="dispatch")
class ForgottenPasswordView(View):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show(ResetForm(label_suffix=""))

    def post(self, request: HttpRequest) -> HttpResponse:
        form, site = ResetForm(request.POST, label_suffix=""), login.address_for_mail(request)
        if not (site and form.is_valid()):
            return self._show(form)
        try:
            ask_for_reset(
                email=form.cleaned_data["email"],
                address=visitor_address(request),
                site_address=site,
                language=get_language() or "en",
            )
        except Throttled as refusal:
            return login.too_many_tries(request, refusal, for_mail=True)
        return redirect(f"{request.path}?sent")

    def _show(self, form: ResetForm) -> HttpResponse:
        return login.login_page(
            self.request,
            "panel/accounts/forgotten.html",
            _("Forgotten password"),
            form=form if login.address_for_mail(self.request) else None,
            sent="sent" in self.request.GET,
        )
