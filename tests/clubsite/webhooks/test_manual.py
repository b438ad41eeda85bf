"""docs/webhooks.md tells the truth."""

import http.server
import json
import re
import runpy

import pytest

from clubsite.models import Delivery
from clubsite.webhooks.services import send_test
from tests.clubsite.webhooks.receiver import connect, run_jobs, serving
from tests.servers import ROOT


def example(language):
    manual = (ROOT / "docs" / "webhooks.md").read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", manual, re.DOTALL)[1]


def keys(value):
    if isinstance(value, list):
        return keys(value[0])
    return {key: keys(each) for key, each in value.items()} if isinstance(value, dict) else None


def test_the_example_message_has_the_keys_of_a_real_one(club, webhook, receiver):
    club.publish(1, "Ana")
    assert keys(json.loads(example("json"))) == keys(receiver.take()[1])


@pytest.mark.slow
def test_the_example_receiver_takes_our_messages_and_no_others(
    club, receiver, network, file, monkeypatch, capsys
):
    script = runpy.run_path(file(example("python"), "receiver.py"))
    with serving(http.server.HTTPServer(("127.0.0.1", 0), script["Receiver"])) as server:
        network.ports.add(server.server_port)
        address = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setenv("WEBHOOK_SECRET", connect(club, address).secret)
        club.publish(1, "Ana")
        run_jobs()
        send_test(webhook=connect(club, f"{address}stranger"), actor=club.actor)
        run_jobs()
    assert capsys.readouterr().out == "1 Ana 10\n"
    assert list(Delivery.objects.values_list("status", flat=True)) == [401, 204, 204]
