"""Who runs a league: inviting a commissioner, and removing one."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubsite.panel.accounts.login import address_for_mail
from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui.addresses import is_this_computer_only, site_address
from clubsite.ui.fields import name_field
from league.models import Invitation, User
from league.services.invitations import invite, invite_by_mail, revoke_invitation
from league.services.leagues import remove_commissioner


class InvitationForm(forms.Form):
    name = name_field(_("Who is it for?"))
    email = forms.EmailField(
        label=_("Their email address"),
        max_length=254,
        required=False,
        help_text=_("Leave it empty to get a link that you pass on yourself."),
    )


class CommissionersView(ServiceFormView):
    template = "panel/accounts/commissioners.html"
    title = _("Commissioners")
    form_class = InvitationForm
    intro = _("A commissioner can do everything in this league that you can.")
    button = _("Invite")
    done = ""
    secret = ""

    def prepare(self, form: forms.Form) -> None:
        if not address_for_mail(self.request):
            del form.fields["email"]

    def perform(self, values: dict[str, Any]) -> None:
        common = {"league": self.league, "name": values["name"], "by": self.user}
        if email := values.get("email"):
            invite_by_mail(**common, email=email, site_address=address_for_mail(self.request))
            messages.success(self.request, _("The invitation is on its way."))
        else:
            self.secret = invite(**common)

    def submit(self, form: forms.Form) -> HttpResponse:
        response = super().submit(form)
        if not self.secret:
            return response
        # To survive a redirect, the secret would have to be stored.
        link = site_address(self.request) + reverse("admin:invitation", args=[self.secret])
        return self.show_form(
            self.make_form(None), link=link, local_only=is_this_computer_only(link)
        )

    def next_url(self) -> str:
        return self.request.path

    def context(self) -> dict[str, Any]:
        members = User.objects.filter(memberships__league=self.league).order_by("username")
        waiting = self.league.invitations.filter(expires_at__gt=timezone.now())
        return {
            "members": members,
            "several": sum(member.is_active for member in members) > 1,
            "invitations": waiting.select_related("queued_email"),
        }


class _RemovalView(ServiceFormView):
    def back_url(self) -> str:
        return reverse("admin:commissioners", args=[self.league.slug])


class RemoveCommissionerView(_RemovalView):
    title = button = _("Remove the commissioner")
    intro = _(
        "They lose this league at once, and their invitations stop working. Their account stays. "
        "So do the league's API tokens, webhooks and private links: replace any that they know."
    )
    done = _("The commissioner is removed.")

    @cached_property
    def member(self) -> User:
        return get_object_or_404(User, memberships__league=self.league, pk=self.kwargs["member"])

    def perform(self, values: dict[str, Any]) -> None:
        remove_commissioner(league=self.league, user=self.member, actor=self.actor)

    def next_url(self) -> str:
        return reverse("admin:index") if self.member == self.user else self.back_url()

    def context(self) -> dict[str, Any]:
        return {"subject": self.member.actor.name}


class RevokeInvitationView(_RemovalView):
    title = button = _("Revoke the invitation")
    intro = _("Its link stops working at once.")
    done = _("The invitation is revoked.")

    @cached_property
    def invitation(self) -> Invitation:
        return get_object_or_404(self.league.invitations, public_id=self.kwargs["invitation"])

    def perform(self, values: dict[str, Any]) -> None:
        revoke_invitation(invitation=self.invitation, actor=self.actor)

    def context(self) -> dict[str, Any]:
        return {"subject": self.invitation.name}
