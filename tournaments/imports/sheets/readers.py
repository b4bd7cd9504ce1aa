from tournaments.imports.sheets.plays import read_plays
from tournaments.imports.sheets.results import read_results

READERS = {"results": read_results, "plays": read_plays}
