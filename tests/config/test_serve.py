import http.client
import shutil
import urllib.error
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests import processes, support


def test_from_its_wheel_serve_sets_itself_up_and_keeps_its_data(new_site, tmp_path, monkeypatch):
    [wheel] = WheelBuilder(str(Path(processes.MANAGE).parent)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    shutil.unpack_archive(wheel, installed := tmp_path / "installed", "zip")
    # A script's own folder comes first on the path, so nothing is taken from the checkout.
    monkeypatch.setattr(processes, "MANAGE", shutil.copy(processes.MANAGE, installed))
    monkeypatch.chdir(tmp_path)
    site = new_site()
    assert site.serve("--demo").startswith(f"{site.url}/setup/")
    assert b"Rust Belt League 2036" in site.get("/championships/")
    assert b"--paper" in site.get("/static/duelmaster/page.css")
    with pytest.raises(urllib.error.HTTPError) as missing:
        site.get("/nowhere/")
    assert b"Off the map" in missing.value.read()

    second = site.run("serve", "--port", site.url.rpartition(":")[2], check=False)
    assert (second.returncode, "Cannot listen" in second.stderr) == (1, True)

    token, health = site.token(), site.get("/healthz")
    site.web.terminate()
    assert site.web.wait(30) == 0
    assert site.serve("--demo") is None
    assert site.get("/healthz") == health
    assert site.api("me/", token=token)["username"] == "boss"


def test_a_command_sets_up_on_first_use_and_keeps_stdout_for_its_answer(new_site, tmp_path):
    site = new_site(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    (tmp_path / "sheet.csv").write_text(support.SEASON.replace("Cy", "Çy"), "utf-8")
    done = site.run("import_results", tmp_path / "sheet.csv", "--championship", "Spring")
    assert len(done.stdout.splitlines()) == 1
    assert ("100%" in done.stderr, "Note:" in done.stderr) == (True, True)
    assert "Çy,2036" in site.run("handbook", "--format", "csv").stdout

    refused = site.run("standings", "Nowhere", check=False)
    assert (refused.returncode, refused.stdout, "Traceback" in refused.stderr) == (1, "", False)


@pytest.mark.parametrize(
    "setting",
    [
        {"DUELMASTER_URL": "duels"},
        {"DATABASE_URL": "mysql://x/y"},
        {"EMAIL_URL": "consolemail://"},
        {"DUELMASTER_ANONYMOUS_RATE": "300"},
    ],
)
def test_a_wrong_setting_is_named(new_site, setting):
    done = new_site(**setting).run("verify", check=False)
    assert done.stderr.startswith(f"Duelmaster cannot start: {next(iter(setting))}")


def test_on_a_network_the_site_answers_to_any_address_with_no_settings(new_site):
    def status(site):
        connection = http.client.HTTPConnection(site.url.removeprefix("http://"))
        connection.request("GET", "/account/sign-in/", headers={"Host": "192.168.1.20:8000"})
        return connection.getresponse().status

    private, shared = new_site(), new_site()
    private.serve()
    shared.serve("--host", "0.0.0.0")
    assert (status(private), status(shared)) == (400, 200)
    assert "ALLOWED_HOSTS" not in private.web.log.read_text()
