"""A site always has an owner who can get in."""

import re

import pytest
from django.core.management import CommandError

from league.models import User
from league.services.sign_in import find_link
from tests.clubsite.forms import send, visit


def standing(user):
    return User.objects.values_list("is_active", "is_superuser").get(pk=user.pk)


def test_an_owner_can_take_away_anothers_place_but_not_their_own(admin_client, admin_user):
    other = User.objects.create_superuser("lee")
    for user in (admin_user, other):
        send(visit(admin_client, "league_user_change", user.pk), is_active=None, is_superuser=None)
    assert (standing(admin_user), standing(other)) == ((True, True), (False, False))


def test_an_owner_cannot_delete_their_own_account(admin_client, admin_user):
    assert visit(admin_client, "league_user_delete", admin_user.pk).status_code == 403
    ticked = {"action": "delete_selected", "_selected_action": admin_user.pk, "post": "yes"}
    admin_client.post("/admin/league/user/", ticked)
    assert standing(admin_user) == (True, True)


def test_whoever_runs_the_server_can_give_a_site_its_owner_back(db, command):
    kim = User.objects.create(username="kim", is_active=False)
    with pytest.raises(CommandError, match="kim is not active"):
        command("sign_in_link")
    secret = re.search(r"([\w-]+)/$", command("sign_in_link", "kim", "--owner").strip())[1]
    assert (find_link(secret).user, standing(kim)) == (kim, (True, True))
