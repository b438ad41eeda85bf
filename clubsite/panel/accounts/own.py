"""A commissioner's own email address and password."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import password_validation, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from clubsite.panel.accounts.login import too_many_tries
from clubsite.panel.accounts.resets import email_field
from clubsite.panel.base import PanelView
from clubsite.ui.addresses import visitor_address
from league.models import User
from league.services import throttle
from league.services.sign_in import update_account


class AccountForm(forms.Form):
    email = email_field(
        required=False, help_text=_("For resetting a forgotten password. Never shown.")
    )
    password = forms.CharField(
        label=_("A new password, if you want one"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 8 characters. Changing it signs you out on other devices."),
    )
    current = forms.CharField(
        label=_("Your current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, address: str, posted: Any = None) -> None:
        super().__init__(posted, initial={"email": user.email}, label_suffix="")
        self.user, self.address = user, address
        if not user.has_usable_password():
            del self.fields["current"]

    def clean_password(self) -> str:
        if password := str(self.cleaned_data["password"]):
            password_validation.validate_password(password, self.user)
        return password

    def clean_current(self) -> None:
        throttle.count_password(username=self.user.username, address=self.address)
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your current password."))
        throttle.uncount_password(username=self.user.username, address=self.address)


# Not a ServiceFormView, whose transaction would hold up every writer while passwords are hashed.
@method_decorator(sensitive_post_parameters(), name="dispatch")
class OwnAccountView(PanelView):
    template = "panel/service_form.html"
    title = _("Your account")

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(form=AccountForm(self.user, visitor_address(request)))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = AccountForm(self.user, visitor_address(request), request.POST)
        try:
            if not form.is_valid():
                return self.show(form=form)
        except throttle.Throttled as refusal:
            return too_many_tries(request, refusal)
        values = form.cleaned_data
        update_account(user=self.user, email=values["email"], password=values["password"])
        update_session_auth_hash(request, self.user)
        messages.success(request, _("Saved."))
        return redirect("admin:account")

    def context(self) -> dict[str, Any]:
        back = reverse("admin:index")
        return {"subject": self.user.username, "button": _("Save"), "back_url": back}
