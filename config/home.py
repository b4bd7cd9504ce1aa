"""The data folder and its secret key, made on first use."""

import secrets
from pathlib import Path

from filelock import FileLock


def prepare(home: Path) -> Path:
    home = home.expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def secret_key(home: Path) -> str:
    file = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        file.touch(mode=0o600)
        if not file.stat().st_size:
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()
