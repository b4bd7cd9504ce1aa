"""Where a site keeps its files when DUELMASTER_HOME does not say."""

from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import home


@pytest.fixture
def homeless(new_site, tmp_path):
    folders = {"HOME": str(tmp_path / "user"), "XDG_DATA_HOME": str(tmp_path / "user")}
    return new_site(DUELMASTER_HOME="", **folders)


def test_the_demo_keeps_out_of_the_real_site(homeless, tmp_path):
    homeless.env["DATABASE_URL"] = f"sqlite:///{tmp_path}/real.sqlite3"
    homeless.env["DUELMASTER_SECRET_KEY"] = "the real site's"
    homeless.env |= {"DUELMASTER_URL": "https://localhost:1", "EMAIL_URL": "consolemail://"}
    assert homeless.serve("--demo").startswith(homeless.url)
    assert b"Rust Belt League 2036" in homeless.get("/championships/")
    [key] = (tmp_path / "user").rglob("secret_key")
    assert key.parent.name == "duelmaster-demo"
    assert str(key.parent) in homeless.web.log.read_text()
    assert not (tmp_path / "real.sqlite3").exists()
    assert "Verified 0 events" in homeless.run("verify").stdout


def test_a_shortened_flag_is_the_demo_too(homeless, tmp_path):
    homeless.run("serve", "--dem", "--workers", "0", check=False)
    assert [key.parent.name for key in tmp_path.rglob("secret_key")] == ["duelmaster-demo"]


class TestOnWindows:
    @pytest.fixture(autouse=True)
    def _windows(self, monkeypatch, tmp_path):
        self.local, self.new = tmp_path / "AppData/Local", tmp_path / "duelmaster-data"
        self.old = self.local / "duelmaster/duelmaster"
        monkeypatch.setattr(home, "_ON_WINDOWS", True)
        monkeypatch.setattr(Path, "home", lambda: tmp_path)
        monkeypatch.setattr(home.platformdirs, "user_data_path", lambda name: self.old)

    def in_store(self, version):
        package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
        return self.local / "Packages" / package / "LocalCache/Local/duelmaster/duelmaster"

    def site(self, folder):
        folder.mkdir(parents=True)
        (folder / "db.sqlite3").write_text(str(folder))
        return folder

    def test_a_new_site_and_the_demo_are_outside_appdata(self, tmp_path):
        self.old.mkdir(parents=True)
        assert (home.default(), home.for_demo()) == (self.new, tmp_path / "duelmaster-demo")

    def test_a_site_in_the_old_place_stays_there(self):
        self.site(self.old)
        assert home.default() == self.old

    def test_a_site_in_the_new_place_comes_first(self):
        for folder in (self.old, self.in_store("3.12"), self.new):
            self.site(folder)
        assert home.default() == self.new

    def test_a_site_that_the_store_would_delete_is_moved_out(self):
        redirected = self.site(self.in_store("3.12"))
        self.new.mkdir()
        assert home.default() == home.default() == self.new
        assert (self.new / "db.sqlite3").read_text() == str(redirected)

    def test_of_several_it_is_the_one_that_this_python_is_redirected_to(self):
        self.site(self.in_store("3.11"))
        redirected = self.site(self.in_store("3.12"))
        self.old.mkdir(parents=True)
        (self.old / "db.sqlite3").symlink_to(redirected / "db.sqlite3")
        assert (home.default() / "db.sqlite3").read_text() == str(redirected)
        assert not redirected.exists()

    def test_with_nothing_to_choose_by_it_asks(self):
        for version in ("3.11", "3.12"):
            self.site(self.in_store(version))
        with pytest.raises(ImproperlyConfigured, match=r"3\.11.*3\.12"):
            home.default()

    def test_a_site_that_is_in_use_is_left_whole(self, monkeypatch, capsys):
        def in_use(*paths):
            raise PermissionError

        redirected = self.site(self.in_store("3.12"))
        monkeypatch.setattr(Path, "rename", in_use)
        assert home.default() == redirected
        assert str(self.new) in capsys.readouterr().err
