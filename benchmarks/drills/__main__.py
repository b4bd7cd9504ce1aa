"""python -m benchmarks.drills: break a site under load, and check that nothing was lost."""

import argparse
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.drills.rigs import Cluster, Single
from benchmarks.drills.running import DRILLS, run, start_load

_SCORERS = 3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.drills", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(DRILLS))
    parser.add_argument("--seconds", type=float, default=15, help="of load, for each drill")
    parser.add_argument("--rounds", type=int, default=1, help="each on new sites")
    parser.add_argument("--no-mount", action="store_true", help="use RLIMIT_FSIZE, not a tmpfs")
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - DRILLS.keys()):
        parser.error(f"there is no drill called {unknown[0]}. Choose from {', '.join(DRILLS)}.")
    if not 0 <= options.seconds <= 3600 or options.rounds < 1:
        parser.error("give 0 to 3600 seconds, and at least one round.")
    print("| Drill | Database | Writes | Retries | Caught up, s | Faults | Note |")
    print("|---|---|--:|--:|--:|--:|---|")
    kinds = (Single, Cluster) * options.rounds
    found = [fault for kind in kinds for fault in _drill(kind, options)]
    sys.exit("\n".join(found) or None)


def _drill(kind: type[Single | Cluster], options: argparse.Namespace) -> list[str]:
    asked = options.names or DRILLS
    names = [name for name in DRILLS if name in asked and issubclass(kind, DRILLS[name].rig)]
    if not names:
        return []
    found = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="duelmaster-drills-")))
        rig = (
            Single(stack, folder, not options.no_mount)
            if kind is Single
            else Cluster(stack, folder)
        )
        load = stack.enter_context(closing(start_load(rig, options.seconds, _SCORERS)))
        for name in names:
            outcome = run(name, load)
            figures = f"{outcome.writes} | {outcome.retries} | {outcome.catch_up_seconds:.1f}"
            verdict = f"{len(outcome.faults)} | {outcome.note}"
            print(f"| `{name}` | {rig.name} | {figures} | {verdict} |", flush=True)
            found += [f"{name} on {rig.name}: {fault}" for fault in outcome.faults]
    return found


if __name__ == "__main__":
    main()
