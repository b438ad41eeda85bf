"""Commissioners' accounts, which only the site's owner can see."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from clubsite.panel.admin.base import actor_of
from clubsite.ui.fields import as_form_error
from league.models import League, User
from league.services.dry_runs import dry_run
from league.services.leagues import add_commissioner, remove_commissioner
from league.services.sign_in import revoke_links

admin.site.unregister(Group)


class CommissionerForm(UserChangeForm):  # type: ignore[misc]
    leagues = forms.ModelMultipleChoiceField(
        League.objects.all(),
        label=_("Leagues"),
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["leagues"] = list(League.objects.filter(memberships__user=self.instance))

    def clean_leagues(self) -> Any:
        kept = self.cleaned_data["leagues"]
        with as_form_error(), dry_run():
            for league in set(self.initial["leagues"]) - set(kept):
                remove_commissioner(league=league, user=self.instance, actor=self.instance.actor)
        return kept


@admin.register(User)
class CommissionerAdmin(UserAdmin[User], ModelAdmin):  # type: ignore[misc]
    form = CommissionerForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "last_name", "email", "leagues")}),
        (None, {"fields": ("is_active", "is_superuser")}),
    )
    list_display = ("username", "is_superuser", "is_active", "last_login")
    list_filter = ()

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        """Stop owners from demoting themselves, so that the site always has one."""
        return ("is_active", "is_superuser") if obj == request.user else ()

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user and bool(super().has_delete_permission(request, obj))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "email" in form.changed_data:
            revoke_links(user=form.instance)
        was, now = set(form.initial.get("leagues", ())), set(form.cleaned_data.get("leagues", ()))
        for league in now - was:
            add_commissioner(league=league, user=form.instance, actor=actor_of(request))
        for league in was - now:
            remove_commissioner(league=league, user=form.instance, actor=actor_of(request))
