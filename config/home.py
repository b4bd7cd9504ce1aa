"""The data folder and its secret key, made on first use."""

import secrets
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

_ON_WINDOWS = sys.platform == "win32"
# Under AppData/Local, where the Microsoft Store's Python really puts what it writes there.
_REDIRECTED = "Packages/PythonSoftwareFoundation.Python*/LocalCache/Local/duelmaster/duelmaster"


def default() -> Path:
    """On Windows it is outside AppData: removing the Store's Python deletes what it wrote there."""
    usual = platformdirs.user_data_path("duelmaster")
    if not _ON_WINDOWS:
        return usual
    safe = Path.home() / "duelmaster-data"
    if _site_file(safe):
        return safe
    redirected = sorted(filter(_site_file, usual.parent.parent.glob(_REDIRECTED)))
    if seen := _site_file(usual):
        # The Store's Python shows its redirected files in the usual place too.
        redirected = [folder for folder in redirected if _holds(folder, seen)]
        if not redirected:
            return usual
    if len(redirected) > 1:
        found = " and ".join(map(str, redirected))
        raise ImproperlyConfigured(f"There are sites in {found}. Move the one you want to {safe}.")
    return _moved(redirected[0], safe) if redirected else safe


def for_demo() -> Path:
    if _ON_WINDOWS:
        return Path.home() / "duelmaster-demo"
    return platformdirs.user_data_path("duelmaster-demo")


def prepare(home: Path) -> Path:
    home = home.expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def database(home: Path) -> Path:
    """It holds API tokens, and a folder that was there already may be open to others."""
    file = home / "db.sqlite3"
    if not file.exists():
        file.touch(mode=0o600)
    return file


def secret_key(home: Path) -> str:
    file = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        file.touch(mode=0o600)
        if not file.stat().st_size:
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()


def _site_file(folder: Path) -> Path | None:
    """A site on PostgreSQL has only its key here."""
    files = (folder / "db.sqlite3", folder / "secret_key")
    return next((file for file in files if file.exists()), None)


def _holds(folder: Path, file: Path) -> bool:
    own = folder / file.name
    return own.exists() and own.samefile(file)


def _moved(site: Path, safe: Path) -> Path:
    """In one step, which Windows refuses while the site is running."""
    with suppress(OSError):
        safe.rmdir()
    try:
        site.rename(safe)
    except OSError:
        # Another command may have moved it a moment ago.
        if not _site_file(safe):
            warning = f"Removing Python would delete {site}. Stop the site and move it to {safe}."
            print(warning, file=sys.stderr)
            return site
    print(f"The site is now in {safe}, where removing Python cannot delete it.", file=sys.stderr)
    return safe
