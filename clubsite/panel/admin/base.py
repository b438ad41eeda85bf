from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from clubsite.panel.edit_conflicts import refuse_conflicts
from clubsite.panel.service_calls import call_service, flash_refusal, show_refusal
from league.actors import Actor
from league.models import User
from league.queries.access import leagues_run_by
from league.services.dry_runs import dry_run


def actor_of(request: HttpRequest) -> Actor:
    assert isinstance(request.user, User), "the admin lets nobody else in"
    return request.user.actor


class OwnLeaguesAdmin(ModelAdmin):  # type: ignore[misc]
    """An admin in which commissioners may do everything, but only in their own leagues."""

    league_lookup = "league"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        found: QuerySet[Any] = super().get_queryset(request)
        own = leagues_run_by(request.user).values("pk")
        return found.filter(**{f"{self.league_lookup}__in": own})

    def view_on_site(self, obj: Model) -> str | None:
        return obj.get_absolute_url() if hasattr(obj, "get_absolute_url") else None

    def has_module_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return bool(self.admin_site.has_permission(request))

    has_view_permission = has_add_permission = has_module_permission
    has_change_permission = has_delete_permission = has_module_permission


class ServiceAdmin(OwnLeaguesAdmin):
    """An admin that saves and deletes through services, and shows their refusals."""

    actions: Sequence[str] = ("delete_selected",)
    can_archive = False
    deleting_template = "panel/delete.html"

    def apply(self, stored: Any, values: dict[str, Any], actor: Actor) -> Model:
        """Create a row from `values` if `stored` is None, and otherwise change those fields."""
        raise NotImplementedError

    def remove(self, stored: Any, actor: Actor) -> None:
        raise NotImplementedError

    def deleting_context(self, chosen: QuerySet[Any]) -> dict[str, Any]:
        return {}

    def _apply_form(self, request: HttpRequest, form: forms.ModelForm[Any]) -> Model:
        stored = self.model.objects.filter(pk=form.instance.pk).first()
        # Only what this editor changed, so that another editor's changes stay.
        names = form.changed_data if stored else form.cleaned_data
        values = {name: form.cleaned_data[name] for name in names}
        return self.apply(stored, values, actor_of(request))

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        model_admin = self

        class DryRunForm(super().get_form(request, *args, **kwargs)):  # type: ignore[misc]
            def clean(self) -> None:
                refuse_conflicts(self)
                apply = partial(model_admin._apply_form, request, self)
                if not self.errors and (refusal := call_service(apply, dry_run())):
                    show_refusal(self, refusal)

        for field in DryRunForm.base_fields.values():
            field.show_hidden_initial = True
        return DryRunForm

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        obj.pk = self._apply_form(request, form).pk

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with flash_refusal(request):
            return super().changeform_view(request, *args, **kwargs)
        # Someone got in between the dry run and the save.
        return redirect(request.get_full_path())

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if (stored := self.get_object(request, object_id)) is None:
            raise Http404
        return self.delete_selected(request, self.get_queryset(request).filter(pk=stored.pk))

    @admin.action(description=_("Delete"))
    def delete_selected(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse:
        """Delete all or none. What cannot go is named, with an offer to archive it."""
        actor, back = actor_of(request), f"admin:league_{self.opts.model_name}_changelist"
        if "archive" in request.POST and self.can_archive:
            with transaction.atomic():
                for stored in chosen:
                    self.apply(stored, {"archived": True}, actor)
            messages.success(request, _("Archived."))
            return redirect(back)
        with transaction.atomic():
            outcomes = (call_service(partial(self.remove, each, actor)) for each in chosen.all())
            refusals = [refusal.message for refusal in outcomes if refusal]
            confirmed = "post" in request.POST and not refusals
            transaction.set_rollback(not confirmed)
        if confirmed:
            messages.success(request, _("Deleted."))
            return redirect(back)
        context = {"title": _("Delete"), "chosen": chosen, "refusals": refusals, "back": back}
        more = {"can_archive": self.can_archive, **self.admin_site.each_context(request)}
        more |= self.deleting_context(chosen)
        return render(request, self.deleting_template, context | more)
