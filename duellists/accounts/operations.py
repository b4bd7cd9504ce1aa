from duellists.models.accounts import Token
from eventlog.errors import NotFound
from eventlog.operations import Writer, operation
from rules_engine.core.text import clean_name


@operation
def create_token(writer: Writer, *, name: str) -> str:
    return Token.objects.create(account_id=writer.caller.id, name=clean_name(name)).id


@operation
def revoke_token(writer: Writer, *, token: str) -> str:
    if not Token.objects.filter(account_id=writer.caller.id, id=token).delete()[0]:
        raise NotFound("You have no such token.")
    return token
