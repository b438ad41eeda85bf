"""A restore brings back the data, and nothing that was revoked since."""

import pytest
from django.utils import timezone

from clubsite.api.tokens import find_token, issue_token, revoke_token
from clubsite.erasure.service import erase_driver, erase_player
from clubsite.models import Token, Webhook
from clubsite.webhooks import services as webhooks
from league.models import Heat, League, Membership, PrivateLink, Revocation, User
from league.services import leagues, people
from league.services.links import issue_private_link, revoke_private_link
from tests.clubsite.archives.files import backup, everything


class Site:
    """The usual club, with a second commissioner, links, a token and a webhook."""

    def __init__(self, club):
        self.league, self.actor = club.league, club.actor
        self.by = {"actor": club.actor}
        self.own = {"league": club.league, "actor": club.actor}
        self.pat, self.sam = club.league.players.all()
        self.round = club.round(1)
        self.lee = User.objects.create(username="lee", password="old", is_superuser=True)
        leagues.add_commissioner(user=self.lee, **self.own)
        leagues.update_league(connects=True, **self.own)
        self.links = [self.link(holder) for holder in (self.pat, self.sam, Heat.main(self.round))]
        self.token = issue_token(name="Scoreboard", access="write", **self.own)
        self.webhook = webhooks.add_webhook(name="News", url="https://a.invalid/", **self.own)

    def link(self, holder):
        return issue_private_link(holder=holder, **self.by).secret

    def revoke_all_but_sams_link(self):
        for holder in (self.pat, Heat.main(self.round)):
            revoke_private_link(holder=holder, **self.by)
        revoke_token(token=find_token(self.token), **self.by)
        webhooks.remove_webhook(webhook=self.webhook, **self.by)
        leagues.remove_commissioner(user=self.lee, **self.own)
        leagues.update_league(is_public=False, **self.own)

    def assert_only_sams_link_is_left(self):
        assert (secrets(), find_token(self.token)) == ({self.links[1]}, None)
        assert not Webhook.objects.exists()
        assert Membership.objects.get().user.username == "kim"
        assert not League.objects.get().is_public


def secrets():
    return set(PrivateLink.objects.values_list("secret", flat=True))


@pytest.fixture
def site(club):
    return Site(club)


@pytest.fixture
def restore(command, file):
    return lambda content: command("restore", file(content, "site.pitboard"), "--replace")


@pytest.mark.slow
@pytest.mark.parametrize("noted", [True, False], ids=["noted", "as the first release left it"])
def test_what_was_revoked_stays_revoked_and_the_command_says_so(site, restore, noted):
    earlier = backup()
    site.revoke_all_but_sams_link()
    if not noted:
        Revocation.objects.all().delete()
    said = restore(earlier)
    site.assert_only_sams_link_is_left()
    for line in (
        "Harbour Club: the private link for Pat stays revoked",
        "the private link for Round 1: Harbour stays revoked",
        "the token Scoreboard stays revoked",
        "the webhook News stays removed",
        "lee is still not a commissioner",
        "it stays private",
    ):
        assert line in said


@pytest.mark.slow
def test_it_stays_revoked_though_its_league_was_then_deleted(site, restore):
    earlier = backup()
    site.revoke_all_but_sams_link()
    leagues.delete_league(league=site.league)
    restore(earlier)
    site.assert_only_sams_link_is_left()


@pytest.mark.slow
def test_it_stays_revoked_after_a_wrong_backup_was_restored_first(club, restore):
    too_old = backup()
    site = Site(club)
    right = backup()
    site.revoke_all_but_sams_link()
    restore(too_old)
    restore(right)
    site.assert_only_sams_link_is_left()


@pytest.mark.slow
def test_a_later_backup_keeps_all_that_was_granted_after_an_earlier_one(club, restore):
    earlier = backup()
    Site(club)
    later, granted = backup(), everything(but=("stamp", "revision"))
    restore(earlier)
    assert "revoked" not in restore(later)
    assert everything(but=("stamp", "revision")) == granted


def test_a_replaced_link_goes_on_working_and_is_not_sent_to_the_old_address(site, restore):
    people.update(named=site.pat, email="wrong@a.invalid", **site.by)
    earlier = backup()
    people.update(named=site.pat, email="pat@a.invalid", **site.by)
    revoke_private_link(holder=site.pat, **site.by)
    new = site.link(site.pat)
    restore(earlier)
    assert secrets() == {new, *site.links[1:]}
    assert site.league.players.first().email == "pat@a.invalid"


def test_what_was_taken_away_and_given_back_is_not_taken_again(site, restore):
    earlier = backup()
    leagues.remove_commissioner(user=site.lee, **site.own)
    leagues.add_commissioner(user=site.lee, **site.own)
    for is_public in (False, True):
        leagues.update_league(is_public=is_public, **site.own)
    assert "revoked" not in restore(earlier)
    assert (Membership.objects.count(), League.objects.get().is_public) == (2, True)


@pytest.mark.slow
def test_connections_stay_off_and_a_webhook_keeps_its_newer_key_and_its_pause(site, restore):
    earlier = backup()
    webhooks.replace_secret(webhook=site.webhook, **site.by)
    webhooks.update_webhook(webhook=site.webhook, paused=True, url="https://b.invalid/", **site.by)
    leagues.update_league(connects=False, **site.own)
    restore(earlier)
    now = Webhook.objects.get()
    assert (now.secret, now.url, now.paused) == (site.webhook.secret, "https://b.invalid/", True)
    assert (find_token(site.token), Token.objects.get().revoked_at) == (None, None)


@pytest.mark.slow
def test_an_account_keeps_its_newer_password_and_address_and_what_it_lost(site, restore):
    earlier = backup()
    lost = {"password": "new", "email": "lee@b.invalid", "is_active": False, "is_superuser": False}
    User.objects.filter(username="lee").update(**lost)
    said = restore(earlier)
    assert User.objects.values(*lost).get(username="lee") == lost
    assert "lee keeps the newer password" in said
    assert "sign_in_link --owner" in said


@pytest.mark.slow
def test_a_later_backup_brings_its_own_password_unless_ours_was_used_since(club, site, restore):
    earlier = backup()
    club.publish(1, "Ana Bo")
    later = backup()
    for last_login, password in ((None, "old"), (timezone.now(), "other")):
        restore(earlier)
        User.objects.filter(username="lee").update(password="other", last_login=last_login)
        restore(later)
        assert User.objects.get(username="lee").password == password


def test_a_deleted_account_comes_back_inactive(site, restore):
    earlier = backup()
    site.lee.delete()
    assert "lee was deleted, and comes back inactive" in restore(earlier)
    assert dict(User.objects.values_list("username", "is_active")) == {"kim": True, "lee": False}


@pytest.mark.slow
def test_whoever_was_erased_is_erased_again_and_only_once(club, site, restore):
    people.update(named=site.pat, name="Patxi", email="patxi@a.invalid", **site.by)
    people.update(named=club.named("Ana"), name="Patxi", **site.by)
    club.publish(1, "Patxi@Comet Cleo")
    earlier = backup()
    erase_player(player=site.pat, renaming=[club.named("Patxi")], **site.by)
    erase_driver(driver=club.named("Cleo"), **site.by)
    said = restore(earlier)
    held = f"{everything()} {said}".lower()
    assert ("patxi" in held, "cleo" in held, site.links[0] in secrets()) == (False, False, False)
    assert club.points() == {"Former player 1": 10, "Former player 2": 6}
    assert "erased" not in restore(backup())
