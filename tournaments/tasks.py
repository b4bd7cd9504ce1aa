from tournaments.imports.jobs import run_import, sweep_imports

__all__ = ["run_import", "sweep_imports"]
