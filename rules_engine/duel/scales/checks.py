"""The checks on a scale, and on the scenario that it names."""

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.errors import Invalid, Problem, Refused, in_row
from rules_engine.core.figures import check_points
from rules_engine.core.text import clean_name, clean_text
from rules_engine.core.toml import read_toml
from rules_engine.duel.play import LEFT_ON_EXIT, code, common_name, spelt_out
from rules_engine.duel.scale import Multiplier, Scale, ScaleLine
from rules_engine.duel.scenarios.setting_up import clean_staging


def from_toml(text: str) -> Scale:
    return clean_scale(read_toml(text, Scale, "scale"))


def clean_scale(scale: Scale) -> Scale:
    if len(scale.lines) + len(scale.multipliers) > limits.SCALE_LINES:
        raise Refused(f"A scale can have {limits.SCALE_LINES} lines and multipliers.")
    if len(scale.places) > limits.DUEL_ENTRANTS:
        raise Refused(f"At most {limits.DUEL_ENTRANTS} places can score.", "places")
    for points in scale.places:
        check_points(points, "places")
    if scale.target_score is not None:
        check_points(scale.target_score, "target_score")
    _check_count(scale.turn_limit, "turn_limit")
    lines = []
    for row, line in enumerate(scale.lines, 1):
        with in_row(row):
            lines.append(_clean_line(line))
    recordable = replace(scale, lines=tuple(lines)).plays()
    for row, line in enumerate(lines, 1):
        for field in ("until", "cancels"):
            if (other := getattr(line, field)) and (other not in recordable or other == line.play):
                raise Invalid([Problem("Name another of this scale's plays.", field, row)])
    return replace(
        scale,
        staging=scale.staging and clean_staging(scale.staging),
        name=clean_name(scale.name),
        about=clean_text(scale.about, "about", required=False),
        lines=tuple(lines),
        multipliers=tuple(map(_clean_multiplier, scale.multipliers)),
        tiebreaks=tuple(dict.fromkeys(scale.tiebreaks)),
    )


def _clean_line(line: ScaleLine) -> ScaleLine:
    for field in ("points", "victim", "raises"):
        check_points(getattr(line, field), field)
    for field in ("limit", "limit_in_duel", "nth"):
        _check_count(getattr(line, field), field)
    _check_window(line)
    if (play := clean_name(common_name(line.play), "play")) == "award":
        raise Refused("An award is worth what the referee says, so it has no line.", "play")
    if line.victim and play in ("enter", "exit", *LEFT_ON_EXIT.values()):
        raise Refused("This play has no victim. Give the duellist negative points.", "victim")
    if line.wins and play in LEFT_ON_EXIT.values():
        raise Refused("Nobody records this play, so it cannot win. Use “exit”.", "wins")
    label = clean_name(line.label, "label", required=False)
    if abs(line.prestige) > 100:
        raise Refused("Prestige can change by at most 100.", "prestige")
    others = {field: common_name(getattr(line, field)) for field in ("until", "cancels")}
    return replace(line, play=play, label=label, method=_method(line.method), **others)


def _clean_multiplier(multiplier: Multiplier) -> Multiplier:
    check_points(multiplier.factor, "factor")
    _check_window(multiplier)
    return replace(multiplier, method=_method(multiplier.method))


def _method(words: str) -> str:
    return clean_name(code(words), "method", required=False)


def _check_window(rule: ScaleLine | Multiplier) -> None:
    _check_count(rule.from_turn, "from_turn")
    _check_count(rule.to_turn, "to_turn")
    if rule.from_turn and rule.to_turn and rule.to_turn < rule.from_turn:
        raise Refused("The last turn is before the first.", "to_turn")


def _check_count(count: int | None, field: str) -> None:
    if count is not None and not 1 <= count <= limits.TALLY:
        raise Refused(f"The {spelt_out(field)} must be from 1 to {limits.TALLY:,}.", field)
