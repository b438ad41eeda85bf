from django.utils import timezone

from league.models import SignInLink, User
from league.services.sign_in import issue_link
from tests.clubsite.forms import send, visit


def test_the_first_link_creates_the_sites_owner_and_no_other_can(client, db):
    first, second = (visit(client, "sign_in", issue_link(user=None)) for _ in range(2))
    assert "too short" in send(first, username="kim", password="dice").text
    assert "Start a league" in send(first, username="kim", password="a long phrase").text
    assert send(second, username="lee", password="a long phrase").status_code == 410
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("kim", True)]


def test_a_link_works_once_and_may_set_a_new_password(client, db):
    kim = User.objects.create_user("kim", password="forgotten long ago", is_staff=True)
    secret = issue_link(user=kim)
    assert secret not in str(SignInLink.objects.values().get())
    page = visit(client, "sign_in", secret)
    assert "Your leagues" in send(page, password="a brand new phrase").text
    client.logout()
    assert send(page).status_code == 410
    assert client.login(username="kim", password="a brand new phrase")


def test_a_link_expires(client, db):
    secret = issue_link(user=User.objects.create_user("kim"))
    SignInLink.objects.update(expires_at=timezone.now())
    assert visit(client, "sign_in", secret).status_code == 410
