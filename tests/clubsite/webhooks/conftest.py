import socket
from ipaddress import ip_network

import pytest

from tests.clubsite.webhooks.receiver import Receiver, connect, serving


class Network:
    """Stands in for the resolver, and lets a socket connect only to a port that a test opened."""

    def __init__(self):
        self.names, self.ports = {"127.0.0.1": ["127.0.0.1"]}, set()
        self.looked_up, self.dialled = [], []

    def resolve(self, host, port, *more, **options):
        self.looked_up.append(host)
        if host not in self.names:
            raise socket.gaierror
        return [
            (
                socket.AF_INET6 if ":" in each else socket.AF_INET,
                socket.SOCK_STREAM,
                0,
                "",
                (each, port),
            )
            for each in self.names[host]
        ]


@pytest.fixture(autouse=True)
def network(monkeypatch):
    network, really_connect = Network(), socket.socket.connect

    def dial(link, address):
        network.dialled.append(address[0])
        if address[0] != "127.0.0.1" or address[1] not in network.ports:
            raise ConnectionRefusedError
        really_connect(link, address)

    monkeypatch.setattr(socket, "getaddrinfo", network.resolve)
    monkeypatch.setattr(socket.socket, "connect", dial)
    return network


@pytest.fixture
def receiver(network, settings):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    with serving(Receiver()) as server:
        network.ports.add(server.server_port)
        yield server


@pytest.fixture
def webhook(club, receiver):
    return connect(club, receiver.url)
