"""The real settings, pointed away from the user's own data."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="duelmaster-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in list(os.environ):
    if _name.startswith("DUELMASTER_") or _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[_name]
os.environ["DUELMASTER_HOME"] = _home
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# On SQLite a file, so that other threads and processes can open it too.
_name = f"test_duelmaster_{os.getpid()}" if os.environ["DATABASE_URL"] else f"{_home}/test.sqlite3"
DATABASES["default"]["TEST"] = {"NAME": _name}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
