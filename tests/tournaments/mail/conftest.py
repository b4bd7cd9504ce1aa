import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.processes import free_port
from tests.tournaments.championships.programmes.conftest import new_cup  # noqa: F401

SITE = "https://duels.example.org"


class MailServer:
    """A real SMTP server on loopback. It keeps what it is sent, and passes nothing on."""

    def __init__(self):
        self.port, self.taken, self.unknown = free_port(), [], set()
        # Called while a sender waits for its message to be taken.
        self.meanwhile = lambda: None
        self._controller = None

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.meanwhile()
        self.taken.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def links(message, site=SITE):
    return re.findall(rf"{re.escape(site)}(/\S*)", message.get_content())


@pytest.fixture
def mail_server():
    (server := MailServer()).start()
    yield server
    server.stop()


@pytest.fixture
def smtp(mail_server, settings):
    settings.SENDS_EMAIL, settings.SITE_URL = True, SITE
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port
    return mail_server
