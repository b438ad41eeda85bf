"""A league's webhooks, and the log of what each was sent."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubsite.models import Delivery, Webhook
from clubsite.panel.base import PanelView
from clubsite.panel.service_calls import flash_refusal
from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui.addresses import site_address
from clubsite.ui.fields import as_form_error, name_field
from clubsite.webhooks import services
from clubsite.webhooks.targets import check_target

_LOG_LINES = 25


class WebhookForm(forms.Form):
    name = name_field(_("Name"), help_text=_("Only commissioners see it."))
    format = forms.ChoiceField(
        label=_("Format"), choices=Webhook.Format.choices, widget=forms.RadioSelect
    )
    url = forms.CharField(
        label=_("Address to send to"),
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off", "spellcheck": "false"}),
        help_text=_("Discord gives one in a channel's settings, under Integrations."),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for topic, label in Webhook.Topic.choices:
            self.fields[topic] = forms.BooleanField(label=label, required=False)

    @property
    def topics(self) -> list[forms.BoundField]:
        return [self[topic] for topic in Webhook.Topic.values]

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        if url != self.initial.get("url"):
            with as_form_error():
                check_target(url)
        return url

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        topics = [topic for topic in Webhook.Topic.values if values.pop(topic)]
        return values | {"topics": topics}


class EditWebhookForm(WebhookForm):
    paused = forms.BooleanField(
        label=_("Paused"), required=False, help_text=_("News from a pause is not sent later.")
    )


class WebhookBaseView(PanelView):
    @cached_property
    def webhook(self) -> Webhook:
        return get_object_or_404(self.league.webhooks, public_id=self.kwargs["webhook"])

    @property
    def list_url(self) -> str:
        return reverse("admin:webhooks", args=[self.league.slug])

    @property
    def log_url(self) -> str:
        return reverse("admin:webhook", args=[self.league.slug, self.webhook.public_id])


class WebhooksView(PanelView):
    template = "panel/webhooks/list.html"
    title = _("Webhooks")

    def get(self, request: HttpRequest, league: str) -> HttpResponse:
        tried = Delivery.objects.filter(webhook=OuterRef("pk")).exclude(tried_at=None)
        last_problem = Subquery(tried.order_by("-tried_at").values("problem")[:1])
        return self.show(webhooks=self.league.webhooks.annotate(last_problem=last_problem))


class AddWebhookView(WebhookBaseView, ServiceFormView):
    template = "panel/webhooks/form.html"
    title = _("Add a webhook")
    form_class = WebhookForm
    button = _("Add the webhook")
    done = _("The webhook is ready. Send a test to try it.")

    def initial(self) -> dict[str, Any]:
        return {"format": Webhook.Format.STANDARD} | dict.fromkeys(Webhook.Topic.values, True)

    def perform(self, values: dict[str, Any]) -> None:
        self.webhook = services.add_webhook(
            league=self.league, site_address=site_address(self.request), actor=self.actor, **values
        )

    def back_url(self) -> str:
        return self.list_url

    def next_url(self) -> str:
        return self.log_url


class EditWebhookView(WebhookBaseView, ServiceFormView):
    template = "panel/webhooks/form.html"
    title = _("Webhook settings")
    form_class = EditWebhookForm

    def initial(self) -> dict[str, Any]:
        own = {name: getattr(self.webhook, name) for name in ("name", "format", "url", "paused")}
        return own | dict.fromkeys(self.webhook.topics, True)

    def prepare(self, form: forms.Form) -> None:
        form.fields["format"].help_text = _("Changing it clears this webhook's log.")

    def perform(self, values: dict[str, Any]) -> None:
        address = site_address(self.request)
        services.update_webhook(
            webhook=self.webhook, site_address=address, actor=self.actor, **values
        )

    def back_url(self) -> str:
        return self.log_url


class RemoveWebhookView(WebhookBaseView, ServiceFormView):
    title = _("Remove a webhook")
    intro = _("Its log goes too, and what is still waiting is not sent.")
    button = _("Remove")
    done = _("The webhook is removed.")

    def context(self) -> dict[str, Any]:
        return {"subject": self.webhook.name}

    def perform(self, values: dict[str, Any]) -> None:
        services.remove_webhook(webhook=self.webhook, actor=self.actor)

    def back_url(self) -> str:
        return self.log_url

    def next_url(self) -> str:
        return self.list_url


class DeliveryLogView(WebhookBaseView):
    template = "panel/webhooks/log.html"
    title = _("Webhook")

    def get(self, request: HttpRequest, league: str, webhook: str) -> HttpResponse:
        log = Paginator(self.webhook.deliveries.all(), _LOG_LINES)
        return self.show(webhook=self.webhook, log=log.get_page(request.GET.get("page")))

    def post(self, request: HttpRequest, league: str, webhook: str) -> HttpResponse:
        with flash_refusal(request):
            if "test" in request.POST:
                services.send_test(webhook=self.webhook, actor=self.actor)
            elif "replace_secret" in request.POST:
                services.replace_secret(webhook=self.webhook, actor=self.actor)
                messages.success(request, _("The secret is replaced."))
            else:
                wanted = request.POST.get("resend", "").replace("\0", "")
                delivery = get_object_or_404(self.webhook.deliveries, public_id=wanted)
                services.resend(delivery=delivery, actor=self.actor)
        return redirect(request.get_full_path())


ROUTES: list[tuple[str, type[PanelView], str]] = [
    ("", WebhooksView, "webhooks"),
    ("new/", AddWebhookView, "add_webhook"),
    ("<slug:webhook>/", DeliveryLogView, "webhook"),
    ("<slug:webhook>/settings/", EditWebhookView, "edit_webhook"),
    ("<slug:webhook>/remove/", RemoveWebhookView, "remove_webhook"),
]
