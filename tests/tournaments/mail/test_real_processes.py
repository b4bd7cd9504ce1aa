from tests.conftest import program
from tests.processes import RedisServer, eventually, free_port
from tests.tournaments.mail.conftest import links

SCENE = """
from duellists.models.accounts import Account
from duellists.clubs.operations import found_club
from eventlog.operations import Caller
from tournaments.mail.operations import choose_mail
boss = Account.objects.create_superuser("boss")
choose_mail(Caller(boss.pk), wanted=True, address="boss@example.org")
found_club(Caller("founder"), name="Iron City")
"""


def test_serve_sends_with_no_broker_and_a_worker_sends_with_one(new_site, mail_server, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    site = new_site(
        migrated=True, DUELMASTER_URL=url, EMAIL_URL=f"smtp://127.0.0.1:{mail_server.port}"
    )
    site.serve(port=port)
    site.python(SCENE)
    [asking] = eventually(lambda: mail_server.taken)
    site.web.terminate()
    site.web.wait()

    secret = links(asking, url)[0].split("/")[-2]
    site.python(
        "from eventlog.operations import Caller; from tournaments.mail import operations; "
        f"operations.confirm_address(Caller(''), secret='{secret}')"
    )
    (broker := RedisServer(program("redis-server"), tmp_path)).start()
    try:
        for command in ("worker", "beat"):
            site.start(command, REDIS_URL=broker.url)
        [telling] = eventually(lambda: mail_server.taken[1:])
        assert "1 new club to approve" in telling.get_content()
        assert links(telling, url)[0] == "/clubs/#waiting"
        site.close()
    finally:
        broker.stop()
