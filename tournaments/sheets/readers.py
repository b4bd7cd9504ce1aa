from tournaments.sheets.plays import read_plays
from tournaments.sheets.results import read_results

READERS = {"results": read_results, "plays": read_plays}
