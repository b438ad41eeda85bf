"""The page behind an invitation. Opening it spends nothing, as chat programs open links."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from clubsite.panel.accounts.login import login_page
from clubsite.panel.accounts.resets import email_field
from clubsite.panel.service_calls import show_refusal
from clubsite.panel.sign_in import NewAccountForm
from league.models import Invitation, User
from league.services.invitations import accept, accept_as_newcomer, find_invitation
from league.words import Refusal


class NewcomerForm(NewAccountForm):
    email = email_field(
        required=False, help_text=_("For resetting a forgotten password. Never shown.")
    )


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class JoinView(View):
    def get(self, request: HttpRequest, secret: str) -> HttpResponse:
        invitation = find_invitation(secret)
        initial = {"email": invitation and invitation.email}
        return self._show(invitation, self._form_class()(initial=initial, label_suffix=""))

    def post(self, request: HttpRequest, secret: str) -> HttpResponse:
        invitation = find_invitation(secret)
        form = self._form_class()(request.POST, label_suffix="")
        if not invitation or self._is_member(invitation) or not form.is_valid():
            return self._show(invitation, form)
        try:
            if isinstance(request.user, User):
                accept(invitation=invitation, user=request.user)
            else:
                login(request, accept_as_newcomer(invitation=invitation, **form.cleaned_data))
        except Refusal as refusal:
            show_refusal(form, refusal)
            return self._show(find_invitation(secret), form)
        welcome = _("You are now a commissioner of %(league)s.")
        messages.success(request, welcome % {"league": invitation.league.name})
        return redirect("admin:index")

    def _form_class(self) -> type[forms.Form]:
        return forms.Form if self.request.user.is_authenticated else NewcomerForm

    def _is_member(self, invitation: Invitation) -> bool:
        """Tell whether the user is in the league already, like a sender trying their own link."""
        user = self.request.user
        return isinstance(user, User) and invitation.league.memberships.filter(user=user).exists()

    def _show(self, invitation: Invitation | None, form: forms.Form) -> HttpResponse:
        return login_page(
            self.request,
            "panel/accounts/join.html",
            _("Invitation"),
            200 if invitation else 410,
            invitation=invitation,
            is_member=invitation and self._is_member(invitation),
            form=form,
        )
