from django.contrib import admin
from django.urls import path

from clubsite.panel.accounts import commissioners, erasing, joining, own, resets

_LEAGUE = "leagues/<slug:league>/"
_SIGNED_IN = (
    ("account/", own.OwnAccountView, "account"),
    (_LEAGUE + "commissioners/", commissioners.CommissionersView, "commissioners"),
    (
        _LEAGUE + "commissioners/<int:member>/remove/",
        commissioners.RemoveCommissionerView,
        "remove_commissioner",
    ),
    (
        _LEAGUE + "invitations/<slug:invitation>/revoke/",
        commissioners.RevokeInvitationView,
        "revoke_invitation",
    ),
    (_LEAGUE + "players/<slug:player>/erase/", erasing.ErasePlayerView, "erase_player"),
    (_LEAGUE + "drivers/<slug:driver>/erase/", erasing.EraseDriverView, "erase_driver"),
)

urlpatterns = [
    # The theme's sign-in page looks for this name.
    path(
        "forgotten-password/", resets.ForgottenPasswordView.as_view(), name="admin_password_reset"
    ),
    path("invitation/<slug:secret>/", joining.JoinView.as_view(), name="invitation"),
    *(path(at, admin.site.admin_view(page.as_view()), name=name) for at, page, name in _SIGNED_IN),
]
