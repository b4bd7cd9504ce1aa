"""Real processes for tests and benchmarks, on loopback only."""

import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

MANAGE = str(Path(__file__).parent.parent / "manage.py")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=60, pause=0.05):
    """Waits for a check to give something true. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (outcome := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return outcome


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def children(process):
    """The ids of the processes that one of ours has forked."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == process.pid:
                found.append(int(stat.parent.name))
    return found


class Site:
    """A data folder, and a database of its own on the PostgreSQL `server` or TEST_DATABASE_URL."""

    def __init__(self, home, server=None, **environment):
        self.home = Path(home)
        self.home.parent.mkdir(parents=True, exist_ok=True)
        self.url = ""
        self._processes = []
        self._server = os.environ.get("TEST_DATABASE_URL", "") if server is None else server
        self._database = f"test_duelmaster_{secrets.token_hex(6)}"
        self.env = {
            **os.environ,
            "DUELMASTER_HOME": str(home),
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "DUELMASTER_ANONYMOUS_RATE": "1000/second",
            "DUELMASTER_ACCOUNT_RATE": "1000/second",
        }
        if self._server:
            self._administer(f"CREATE DATABASE {self._database}")
            parts = urlsplit(self._server)
            self.env["DATABASE_URL"] = (
                f"{parts.scheme}://{parts.netloc}/{self._database}?{parts.query}"
            )
        self.env.update(environment)

    def run(self, *args, check=True):
        done = subprocess.run(
            [sys.executable, MANAGE, *map(str, args)],
            env=self.env,
            capture_output=True,
            encoding="utf-8",
            timeout=3_600,
        )
        assert not (check and done.returncode), done.stderr
        return done

    def python(self, code):
        return self.run("shell", "--verbosity=0", "--command", code).stdout.strip()

    def start(self, *args, **environment):
        log = self.home.with_name(f"{self.home.name}-{len(self._processes)}.log")
        with log.open("w") as out:
            command = [sys.executable, MANAGE, *map(str, args)]
            process = subprocess.Popen(command, env=self.env | environment, stdout=out, stderr=out)
        process.log = log
        self._processes.append(process)
        return process

    def serve(self, *args, port=None):
        """Returns the link to the first administrator's page, if one was printed."""
        port = port or free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.web = self.start("serve", "--port", port, *args)
        eventually(lambda: self.web.poll() is not None or self._answers(port))
        printed = self.web.log.read_text()
        assert self.web.poll() is None, printed
        return next(iter(re.findall(r"http\S+/setup/\S+", printed)), None)

    def token(self):
        return self.python(
            "from duellists.models.accounts import Account, Token; "
            "boss = Account.objects.create_superuser('boss'); "
            "print(Token.objects.create(account=boss, name='tests').secret)"
        )

    def get(self, path):
        with _DIRECT.open(self.url + path, timeout=60) as response:
            return response.read()

    def api(self, path, body=None, token=""):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", data, headers)
        with _DIRECT.open(request, timeout=60) as response:
            return json.load(response)

    def stale(self):
        return json.loads(self.get("/healthz"))["stale"]

    def close(self):
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
        if self._server:
            self._administer(f"DROP DATABASE IF EXISTS {self._database} WITH (FORCE)")

    def _answers(self, port):
        try:
            return listening(port) and self.get("/healthz")
        except (urllib.error.URLError, ConnectionError):
            return False

    def _administer(self, sql):
        with psycopg.connect(self._server, autocommit=True) as connection:
            connection.execute(sql)


class RedisServer:
    """A Redis of our own, since tests stop and freeze it."""

    def __init__(self, program, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self._command = [program, "--bind", "127.0.0.1", "--port", str(self.port)]
        self._command += ["--save", "", "--dir", str(folder)]

    def start(self):
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        eventually(lambda: listening(self.port))

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def stop(self):
        self._process.kill()
        self._process.wait()


class PostgresServer:
    """A cluster of our own in a temporary folder, since the drills crash it."""

    def __init__(self):
        self.port, password = free_port(), secrets.token_hex(12)
        self.url = f"postgres://drills:{password}@127.0.0.1:{self.port}/postgres"
        self._folder = Path(tempfile.mkdtemp(prefix="duelmaster-cluster-"))
        self._process = None
        self._options = {"cwd": self._folder, "stdout": subprocess.DEVNULL}
        (self._folder / "password").write_text(password)
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            shutil.chown(self._folder / "password", "nobody")
            self._options |= {"user": "nobody", "group": self._unprivileged(), "extra_groups": []}
        command = [self.program("initdb"), "--pgdata=data", "--username=drills", "--no-sync"]
        command += ["--auth=password", "--pwfile=password", "--encoding=UTF8", "--no-locale"]
        subprocess.run(command, check=True, **self._options)

    @staticmethod
    def program(name):
        """Debian keeps the server's programs off the PATH."""
        packaged = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
        return shutil.which(name) or (packaged and str(packaged[-1]))

    def start(self):
        command = [self.program("postgres"), "-D", "data", "-h", "127.0.0.1", "-k", ""]
        command += ["-p", str(self.port)]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._options)
        eventually(self._answers, seconds=180)

    def crash(self):
        """What `pg_ctl stop --mode immediate` sends: no checkpoint, so the next start recovers."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def close(self):
        if self._process:
            self.crash()
        shutil.rmtree(self._folder)

    def _answers(self):
        assert self._process.poll() is None, "PostgreSQL did not start"
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False

    @staticmethod
    def _unprivileged():
        import pwd  # Not on Windows, where the other tests still import this module.

        return pwd.getpwnam("nobody").pw_gid
