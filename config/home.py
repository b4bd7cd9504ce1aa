"""The data folder and its secret key, made on first use."""

import secrets
from pathlib import Path

from filelock import FileLock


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
