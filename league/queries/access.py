"""Who may see and change which leagues. Every view starts from one of these."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from league.models import League, Membership, User

Visitor = AbstractBaseUser | AnonymousUser


def leagues_run_by(visitor: Visitor) -> QuerySet[League]:
    if not isinstance(visitor, User) or not visitor.is_active:
        return League.objects.none()
    if visitor.is_superuser:
        return League.objects.all()
    return League.objects.filter(pk__in=Membership.objects.filter(user=visitor).values("league"))


def leagues_visible_to(visitor: Visitor) -> QuerySet[League]:
    return League.objects.filter(Q(is_public=True) | Q(pk__in=leagues_run_by(visitor).values("pk")))


def may_see(visitor: Visitor, league: League) -> bool:
    return league.is_public or leagues_run_by(visitor).filter(pk=league.pk).exists()


def new_league_is_public() -> bool:
    """Return a new league's default visibility: public, unless the site has a private one."""
    return not League.objects.filter(is_public=False).exists()
