"""The stored form of an event, and the hash chain through each stream."""

import hashlib
import secrets

import msgspec


class Envelope(msgspec.Struct, forbid_unknown_fields=True):
    """A row of the log, and a line of an export."""

    position: int
    stream: str
    version: int
    type: str
    schema: int
    actor: str
    recorded_at: str
    command: str
    payload: str
    salt: str = ""
    digest: str = ""
    hash: str = ""

    def __str__(self) -> str:
        return f"Event {self.position} ({self.type}, version {self.version} of {self.stream})"

    def seal(self, previous_hash: str) -> None:
        self.salt = secrets.token_hex(16)
        self.digest = self.payload_digest()
        self.hash = self.chain_hash(previous_hash)

    def payload_digest(self) -> str:
        """Salted, so that a payload can be withheld without being guessed from its digest."""
        return sha256(f"{self.salt}{self.payload}".encode())

    def chain_hash(self, previous_hash: str) -> str:
        covered = (
            *(previous_hash, self.position, self.stream, self.version, self.type, self.schema),
            *(self.actor, self.recorded_at, self.command, self.digest),
        )
        return sha256(msgspec.json.encode(covered))


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Chains:
    """Follows a whole log in order of position, checking each event against those before it."""

    def __init__(self) -> None:
        self.position = 0
        self.heads: dict[str, tuple[int, str]] = {}
        self._running = hashlib.sha256()

    def follow(self, event: Envelope) -> list[str]:
        version, previous_hash = self.heads.get(event.stream, (0, ""))
        faults = []
        if event.position != self.position + 1:
            faults.append(f"{event} follows position {self.position}: events are missing.")
        if event.digest != event.payload_digest():
            faults.append(f"{event} has a payload that was changed.")
        if event.version != version + 1:
            faults.append(f"{event} follows version {version} of its stream.")
        elif event.hash != event.chain_hash(previous_hash):
            faults.append(f"{event} does not match its hash.")
        self.position = event.position
        self.heads[event.stream] = event.version, event.hash
        self._running.update(event.hash.encode())
        return faults

    @property
    def fingerprint(self) -> str:
        """Stands for the whole log so far. Kept elsewhere, it proves that no tail was cut."""
        return f"{self.position}:{self._running.hexdigest()}"
