import re

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from league.models import Invitation, User
from league.services import invitations, leagues
from tests.club import refused
from tests.clubsite.forms import send, visit, words
from tests.clubsite.panel.accounts.conftest import PHRASE


def members(club):
    return sorted(club.league.memberships.values_list("user__username", flat=True))


@pytest.fixture
def page(kim, panel, club):
    panel.force_login(kim)
    return lambda: visit(panel, "commissioners", club.league.slug)


@pytest.fixture
def link(page):
    return re.search(r"/admin/invitation/[\w-]+/", send(page(), name="Lee").text)[0]


@pytest.mark.slow
def test_a_newcomer_makes_an_account_with_a_link_that_works_once(club, page, link):
    assert link not in page().text
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    first, second = Client().get(link), Client().get(link)
    assert "Harbour Club" in words(send(first, username="lee", password=PHRASE))
    assert send(second, username="max", password=PHRASE).status_code == 410
    assert members(club) == ["kim", "lee"]
    assert not User.objects.get(username="lee").is_superuser


def test_an_invitation_cannot_take_over_an_account(club, kim, link):
    for username in ("kim", "KIM"):
        answer = send(Client().get(link), username=username, password="some other phrase")
        assert "is taken" in words(answer)
        assert answer.client.get("/admin/").status_code == 302
    assert User.objects.get().check_password(PHRASE)
    assert Invitation.objects.exists()


def test_someone_with_an_account_signs_in_and_joins(club, link):
    User.objects.create_user("lee", password=PHRASE, is_staff=True)
    lee = Client()
    login = re.search(r'href="(/admin/login/[^"]+)"', lee.get(link).text)[1]
    offer = send(lee.get(login), username="lee", password=PHRASE)
    assert ("Join as lee" in words(offer), members(club)) == (True, ["kim"])
    send(offer)
    assert members(club) == ["kim", "lee"]


def test_its_sender_cannot_use_it_up(panel, link):
    assert "already" in words(panel.post(link))
    assert Invitation.objects.exists()


@pytest.mark.parametrize("end", ["revoked", "expired", "sender removed", "sender switched off"])
def test_an_invitation_ends(club, kim, panel, link, end):
    if end == "revoked":
        send(visit(panel, "revoke_invitation", club.league.slug, Invitation.objects.get()))
    elif end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif end == "sender removed":
        other = User.objects.create(username="max")
        leagues.add_commissioner(league=club.league, user=other, actor=club.actor)
        leagues.remove_commissioner(league=club.league, user=kim, actor=other.actor)
    else:
        User.objects.update(is_active=False)
    assert Client().post(link, {"username": "lee", "password": PHRASE}).status_code == 410
    assert not User.objects.filter(username="lee").exists()


def test_with_mail_the_link_goes_to_the_mailbox_alone(club, page, post):
    name = "<img src=x onerror=alert(1)>"
    sent = send(page(), name=name, email="lee@example.org")
    assert "Email not sent yet" in words(sent)
    assert "/admin/invitation/" not in sent.text
    assert name not in sent.text
    [link] = post()
    assert mail.outbox[0].to == ["lee@example.org"]
    send(Client().get(link), username="lee", password=PHRASE)
    assert User.objects.get(username="lee").email == "lee@example.org"


def test_a_commissioner_may_mail_twenty_an_hour(club, kim):
    letter = {"league": club.league, "name": "Lee", "by": kim, "site_address": ""}
    for number in range(20):
        invitations.invite_by_mail(email=f"{number}@example.org", **letter)
    with refused("throttled"):
        invitations.invite_by_mail(email="lee@example.org", **letter)
    assert Invitation.objects.count() == 20


@pytest.mark.slow
def test_a_commissioner_can_be_removed_but_never_the_last(club, kim, panel, link):
    lee = send(Client().get(link), username="lee", password=PHRASE).client
    slug = club.league.slug
    send(visit(panel, "remove_commissioner", slug, User.objects.get(username="lee").pk))
    assert visit(lee, "commissioners", slug).status_code == 404
    assert "last commissioner" in words(send(visit(panel, "remove_commissioner", slug, kim.pk)))
    assert members(club) == ["kim"]


def test_nor_can_the_sites_owner_untick_the_last(client, club, kim):
    client.force_login(User.objects.create_superuser("owner"))
    answer = send(visit(client, "league_user_change", kim.pk), leagues=None)
    assert ("last commissioner" in words(answer), members(club)) == (True, ["kim"])
