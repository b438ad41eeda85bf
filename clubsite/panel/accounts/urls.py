from django.urls import path

from clubsite.panel.accounts import erasing, joining, own
from clubsite.panel.accounts.commissioners import (
    CommissionersView,
    RemoveCommissionerView,
    RevokeInvitationView,
)
from clubsite.panel.accounts.resets import ForgottenPasswordView
from clubsite.panel.base import page

_LEAGUE = "leagues/<slug:league>/"
_MEMBERS, _INVITATION = _LEAGUE + "commissioners/", _LEAGUE + "invitations/<slug:invitation>/"

urlpatterns = [
    # The theme's sign-in page looks for this name.
    path("forgotten-password/", ForgottenPasswordView.as_view(), name="admin_password_reset"),
    path("invitation/<slug:secret>/", joining.JoinView.as_view(), name="invitation"),
    page("account/", own.OwnAccountView, "account"),
    page(_MEMBERS, CommissionersView, "commissioners"),
    page(_MEMBERS + "<int:member>/remove/", RemoveCommissionerView, "remove_commissioner"),
    page(_INVITATION + "revoke/", RevokeInvitationView, "revoke_invitation"),
    page(_LEAGUE + "players/<slug:player>/erase/", erasing.ErasePlayerView, "erase_player"),
    page(_LEAGUE + "drivers/<slug:driver>/erase/", erasing.EraseDriverView, "erase_driver"),
]
