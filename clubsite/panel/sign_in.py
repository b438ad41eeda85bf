"""The page behind a one-time link. Opening it spends nothing, as chat programs open links."""

from typing import Any

from django import forms
from django.contrib.auth import login, password_validation
from django.contrib.auth.forms import UsernameField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from clubsite.panel.accounts.login import login_page
from clubsite.ui.addresses import visitor_address
from league.models import SignInLink, User
from league.services import throttle
from league.services.sign_in import find_link, use_link
from league.words import Refusal


class NewAccountForm(forms.Form):
    username = UsernameField(
        label=_("Your username"),
        max_length=150,
        validators=[User.username_validator],
        help_text=_("One word. It is shown beside the results that you publish."),
    )
    password = forms.CharField(
        label=_("Choose a password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 8 characters."),
    )

    user: User | None = None

    def clean_password(self) -> str:
        if password := str(self.cleaned_data["password"]):
            user = self.user or User(username=self.cleaned_data.get("username", ""))
            password_validation.validate_password(password, user)
        return password


class SignInForm(NewAccountForm):
    def __init__(self, link: SignInLink, posted: Any = None) -> None:
        super().__init__(posted, label_suffix="")
        self.user = link.user
        if self.user:
            del self.fields["username"]
            if self.user.has_usable_password() and not link.resets:
                self.fields["password"].required = False
                self.fields["password"].label = _("A new password, if you want one")


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class SignInView(View):
    def get(self, request: HttpRequest, secret: str) -> HttpResponse:
        link = find_link(secret)
        return self._show(SignInForm(link) if link else None)

    def post(self, request: HttpRequest, secret: str) -> HttpResponse:
        link = find_link(secret)
        form = SignInForm(link, request.POST) if link else None
        if not (link and form and form.is_valid()):
            return self._show(form)
        try:
            user = use_link(link=link, **form.cleaned_data)
        except Refusal:
            return self._show(None)
        login(request, user)
        throttle.reset_counters(username=user.username, address=visitor_address(request))
        return redirect("admin:index")

    def _show(self, form: SignInForm | None) -> HttpResponse:
        status = 200 if form else 410
        return login_page(self.request, "panel/sign_in.html", _("Sign in"), status, form=form)
