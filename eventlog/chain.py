"""The stored form of an event, and the hash chain through each stream."""

import hashlib
import secrets
from collections.abc import Mapping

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
        return salted(self.salt, self.payload)

    def chain_hash(self, previous_hash: str) -> str:
        return _chain_hash(previous_hash, self, salted(self.salt, self.actor))

    def in_public(self, *, withhold: bool) -> "PublicEnvelope":
        fields = msgspec.structs.asdict(self)
        fields["signer"] = salted(self.salt, fields.pop("actor"))
        if withhold:
            fields.update(payload=None, salt="")
        return PublicEnvelope(**fields)


class PublicEnvelope(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """An event that anyone may have: it names no account, and may withhold its payload."""

    position: int
    stream: str
    version: int
    type: str
    schema: int
    signer: str
    recorded_at: str
    command: str
    payload: str | None
    salt: str
    digest: str
    hash: str
    # A withheld payload with some words taken out. No hash vouches for it.
    blanked: str | None = None

    def follows(self, previous_hash: str) -> bool:
        whole = self.payload is None or self.digest == salted(self.salt, self.payload)
        return whole and self.hash == _chain_hash(previous_hash, self, self.signer)


def _chain_hash(previous_hash: str, event: Envelope | PublicEnvelope, signer: str) -> str:
    covered = (
        previous_hash,
        event.position,
        event.stream,
        event.version,
        event.type,
        event.schema,
        signer,
        event.recorded_at,
        event.command,
        event.digest,
    )
    return sha256(msgspec.json.encode(covered))


def salted(salt: str, text: str) -> str:
    """So that the text can be withheld without being guessed from its digest."""
    return sha256(f"{salt}{text}".encode())


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Chains:
    """Follows a whole log in order of position, checking each event against those before it."""

    def __init__(
        self, position: int = 0, heads: Mapping[str, tuple[int, str]] | None = None
    ) -> None:
        """To start part of the way through, say what came before. The fingerprint is then void."""
        self.position = position
        self.heads = dict(heads or {})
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
        self.pass_over(event.position, event.stream, event.version, event.hash)
        return faults

    def pass_over(self, position: int, stream: str, version: int, hash: str) -> None:
        """Moves on with no check."""
        self.position = position
        self.heads[stream] = version, hash
        self._running.update(hash.encode())

    @property
    def fingerprint(self) -> str:
        """Stands for the whole log so far. Kept elsewhere, it proves that no tail was cut."""
        return f"{self.position}:{self._running.hexdigest()}"
