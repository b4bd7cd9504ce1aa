from tournaments.imports.jobs import run_import, sweep_imports
from tournaments.mail.sending import send_mail

__all__ = ["run_import", "send_mail", "sweep_imports"]
