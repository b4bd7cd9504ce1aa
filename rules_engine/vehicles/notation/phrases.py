"""The phrases that a design is made of. Each is a pattern of plain words, and what it means."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from re import Match

from rules_engine.core import limits
from rules_engine.vehicles.accessories import ACCESSORIES
from rules_engine.vehicles.design import FACES, CrewPosition, Gun, Tires
from rules_engine.vehicles.fittings import FITTINGS
from rules_engine.vehicles.gear import GEAR, SPARE_CLIP
from rules_engine.vehicles.notation.draft import DraftDesign, Wish, unclear
from rules_engine.vehicles.notation.words import by_word, squashed
from rules_engine.vehicles.parts import parts
from rules_engine.vehicles.vehicle import Face
from rules_engine.vehicles.weapons import weapons

Meaning = Callable[[DraftDesign, Match[str]], None]
_PHRASES: list[tuple[re.Pattern[str], Meaning]] = []

_PARTS = parts()
_BODIES, _PLANTS = by_word(_PARTS.bodies), by_word(_PARTS.plants)
_CHASSIS, _SUSPENSIONS = by_word(_PARTS.chassis), by_word(_PARTS.suspensions)
_TIRES, _TREATMENTS = by_word(_PARTS.tires), by_word(_PARTS.treatments)
_ARMORS, _FITTINGS = by_word(_PARTS.armors), by_word(FITTINGS)
_ACCESSORIES = by_word(name for name, accessory in ACCESSORIES.items() if not accessory.phrase)
_GEAR = by_word((*GEAR, *weapons().hand, SPARE_CLIP.name))
_GUNS = {"laser" if key == "L" else squashed(key): key for key in weapons().mounted}
_FACES = {word: face for face in FACES for word in (face.value, face[0])}
_FACINGS = {word: face for word, face in _FACES.items() if face in FACES[:4]}


def _any(words: Iterable[str]) -> str:
    return f"(?:(?:{'|'.join(words)}) )"


# Every word in a pattern, as in the phrase that it is matched with, is followed by a space.
_WHOLE, NUMBER = "(?:[0-9]{1,7} )", r"(?:[0-9]{1,7}(?:\.[0-9]{1,2})? )"
# A phrase that begins with weapons in the plural, as `MGs` does.
_PLURAL = re.compile(r"\A(?:[A-Z]{2,4}'?s|(?i:[a-z -]*(?:gun|laser|rocket|launcher|rifle|jet)s))\b")
_COUNT = f"(?:(?P<count>{_WHOLE})(?:x )?|an? )?"
_TIMES = f"(?:x (?P<times>{_WHOLE}))?"
_FACE, _FACING, _GUN = _any(_FACES), _any(_FACINGS), _any(_GUNS)
_END = "(?P<end>front |back |f |b )?"
_LAST_END = "(?P<end2>front |back |f |b )?"
_ROLE = _any(_PARTS.seats)
_TIRE_WORD = f"(?:{_any(_TIRES | _TREATMENTS)}|or |cycle |trike )"
_ARMOR_HEAD = f"(?:(?P<kind>{_any(_ARMORS)})?armor (?P<kind2>{_any(_ARMORS)})?)"
_SIDES = f"(?:{_FACE}(?:and {_FACE}){{0,5}}|side )"
_FACES_AND_POINTS = f"(?P<faces>(?:{_SIDES}{_WHOLE}(?:point )?(?:each )?(?:and )?){{1,6}})(?<!and )"
_TOTAL = f"(?P<total>{_WHOLE})point (?:total )?"


def meaning_of(phrase: str) -> Callable[[DraftDesign], None] | None:
    for pattern, meaning in _PHRASES:
        if found := pattern.fullmatch(phrase):
            return lambda draft: meaning(draft, found)
    return None


def _phrase(*patterns: str) -> Callable[[Meaning], Meaning]:
    def add(meaning: Meaning) -> Meaning:
        _PHRASES.extend((re.compile(pattern), meaning) for pattern in patterns)
        return meaning

    return add


def _word(found: Match[str], name: str) -> str:
    return (found.groupdict().get(name) or "").strip()


def _key(found: Match[str], table: dict[str, str]) -> str:
    return table[squashed(found["key"])]


def _count(draft: DraftDesign, found: Match[str]) -> int | None:
    given = _word(found, "count") or _word(found, "times")
    if given and not 1 <= int(given) <= limits.DESIGN_COUNT:
        raise unclear(f"“{draft.written}”: a count is from 1 to {limits.DESIGN_COUNT}.")
    return int(given) if given else None


def _end(found: Match[str]) -> str:
    end = _word(found, "end") or _word(found, "end2")
    return _FACES[end].value if end else ""


def _spelt(names: Iterable[str]) -> str:
    """Keys such as `light cycle`, which are two plain words."""
    return _any(name.replace("-", "").lower().replace("station ", "station") for name in names)


@_phrase(f"(?:an? )?(?P<key>{_spelt(_PARTS.bodies)})(?:body |car |frame )?")
def _body(draft: DraftDesign, found: Match[str]) -> None:
    draft.choose("body", _key(found, _BODIES))


@_phrase(f"(?P<key>{_any(_CHASSIS)})chassis ", f"chassis (?P<key>{_any(_CHASSIS)})")
def _chassis(draft: DraftDesign, found: Match[str]) -> None:
    draft.choose("chassis", _key(found, _CHASSIS))


@_phrase(
    f"(?P<key>{_any(_SUSPENSIONS)}|or )(?:cycle |trike )?suspension ",
    f"suspension (?P<key>{_any(_SUSPENSIONS)}|or )",
)
def _suspension(draft: DraftDesign, found: Match[str]) -> None:
    draft.choose("suspension", _key(found, _SUSPENSIONS | {"or": "off-road"}))


@_phrase(f"(?P<key>{_spelt(_PARTS.plants)})plant ", f"plant (?P<key>{_spelt(_PARTS.plants)})")
def _plant(draft: DraftDesign, found: Match[str]) -> None:
    draft.choose("power plant", _key(found, _PLANTS))


@_phrase(
    f"{_COUNT}{_END}{_TIRE_WORD}{{0,6}}tire {_TIRE_WORD}{{0,4}}{_TIMES}{_LAST_END}",
    f"tire {_COUNT}{_TIRE_WORD}{{1,6}}",
    f"{_COUNT}{_TIRE_WORD}{{0,5}}(?:radial |solid ){_END}",
)
def _tires(draft: DraftDesign, found: Match[str]) -> None:
    words = ["offroad" if word == "or" else word for word in found[0].split()]
    kinds = [name for word, name in _TIRES.items() if word in words] or ["standard"]
    if len(kinds) > 1:
        raise unclear(f"“{draft.written}” names two kinds of tire.")
    treatments = tuple(name for word, name in _TREATMENTS.items() if word in words)
    draft.tires.append((_end(found), Tires(_count(draft, found) or 0, kinds[0], treatments)))


@_phrase(
    f"(?:room for )?{_COUNT}(?:empty )?(?P<role>{_ROLE})(?:space |seats? |position |only )?{_TIMES}"
    "(?:(?:empty|unoccupied|vacant) (?:position |seats? )?)?"
)
def _seats(draft: DraftDesign, found: Match[str]) -> None:
    empty, first = bool(re.search("empty|unoccupied|vacant|room", found[0])), len(draft.seats)
    draft.seats += [CrewPosition(_word(found, "role"), empty)] * (_count(draft, found) or 1)
    equipped = any(wish.whose == draft.beside_seats for wish in draft.gear)
    draft.bare_seat_before = bool(draft.beside_seats) and not equipped
    draft.beside_seats = list(range(first, len(draft.seats)))


@_phrase(
    f"(?P<both>(?:both|each|all) (?:with |in )?)?(?:in |wearing )?{_COUNT}(?:suits? of )?"
    f"(?P<key>{_any(_GEAR)}){_TIMES}"
    f"(?:(?:for )?(?:the )?(?P<named>{_ROLE}(?:and {_ROLE})?)"
    "|(?P<each>(?:for )?(?:each|both|all) (?:crew )?))?"
)
def _gear(draft: DraftDesign, found: Match[str]) -> None:
    named, each = _word(found, "named"), bool(found["both"] or found["each"])
    if draft.beside_seats and draft.bare_seat_before and not (named or each):
        draft.notes.append(f"“{draft.written}” goes to the last one named. For both, add “each”.")
    draft.gear.append(
        Wish(_key(found, _GEAR), _count(draft, found), draft.beside_seats, named, each)
    )


_PLACING = f"(?:{_FACING}|{_any(('linked', 'turret', 'mounted', 'facing', 'firing'))})"
_MORE_PLACING = _any(("and", "in", "on", "a", "the", "to", "each", "side", "[1-9]", "space"))


@_phrase(
    f"{_COUNT}(?P<before>{_PLACING}{{0,4}})(?P<key>{_GUN}){_TIMES}"
    f"(?P<after>(?:{_PLACING}|{_MORE_PLACING}){{0,40}})(?<!and )",
    f"{_COUNT}(?P<before>(?:linked |turret )?)(?P<key>l )(?P<after>front |back |(?:in )?turret )",
    f"(?P<before>(?:[1-3] space )?turret )with {_COUNT}(?P<after>linked )?(?P<key>{_GUN})",
)
def _guns(draft: DraftDesign, found: Match[str]) -> None:
    placing, first = found["before"] + (found["after"] or ""), len(draft.guns)
    if size := re.search("([1-9]) space turret ", placing):
        _size_turret(draft, int(size[1]))
        placing = placing.replace(size[0], "turret ")
    noted = len(draft.notes)
    facings = _facings(draft, placing, _count(draft, found))
    if len(facings) == 1 and not _count(draft, found) and _PLURAL.search(draft.written):
        raise unclear(f"“{draft.written}”: say how many, as “2 MGs front”.")
    draft.guns += [Gun(_key(found, _GUNS | {"l": "L"}), facing) for facing in facings]
    draft.beside_guns = draft.last_guns = list(range(first, len(draft.guns)))
    if assumed := draft.notes[noted:]:
        draft.unfaced.setdefault(assumed[0], []).extend(draft.beside_guns)
    else:
        _share_facing(draft, facings)
    if "linked" in placing and len(facings) > 1:
        draft.links.append(tuple(draft.beside_guns))
    elif "linked" in placing:
        raise unclear(f"“{draft.written}” is one weapon. Write a link as “link for MG and RL”.")


def _share_facing(draft: DraftDesign, facings: list[Face]) -> None:
    """In “MG and RL in turret”, both are in the turret."""
    unfaced, draft.unfaced = draft.unfaced, {}
    for note, guns in unfaced.items() if len(set(facings)) == 1 else ():
        draft.notes[draft.notes.index(note)] = note.replace("face front", "face as the next does")
        for n in guns:
            draft.guns[n] = Gun(draft.guns[n].weapon, facings[0])


def _facings(draft: DraftDesign, placing: str, count: int | None) -> list[Face]:
    """One for each weapon."""
    placing = re.sub(r"(\d )?(?:on |to )?each side ", r"\1left \1right ", placing)
    placing = re.sub(r"\d (each|space) ", "", placing)
    places = re.findall(
        rf"(?:(\d) (?:(?:in|on|to|the|a) )*)?(?<![a-z])({_FACING}|turret )", placing
    )
    facings = [
        _FACINGS.get(word.strip(), Face.TOP) for n, word in places for _ in range(int(n or 1))
    ]
    stray = len(re.findall(r"\d", placing)) > sum(bool(n) for n, _ in places)
    if not (facings or stray or "side" in placing):
        draft.notes.append(f"“{draft.written}” has no facing, so it is taken to face front.")
        facings = [Face.FRONT]
    if len(facings) == 1 and not stray:
        return facings * (count or 1)
    # “2 MGs front and 1 back” and “turreted RR front” can each be read two ways.
    mixed = len({bool(n) for n, _ in places}) > 1 or (Face.TOP in facings and not count)
    if not facings or stray or mixed or count not in (None, len(facings)):
        raise unclear(f"“{draft.written}”: say how many face each way, as “2 MGs front, MG back”.")
    return facings


@_phrase("(?:an? )?(?P<size>[0-9] )space turret ", "turret (?P<size>[0-9] )space ")
def _turret(draft: DraftDesign, found: Match[str]) -> None:
    _size_turret(draft, int(found["size"]))


def _size_turret(draft: DraftDesign, size: int) -> None:
    if size not in _PARTS.turrets:
        raise unclear(f"“{draft.written}”: a turret holds 1 to {max(_PARTS.turrets)} spaces.")
    draft.choose("turret", size)


_TARGET = _any((*_GUNS, *FACES[:4], "weapon|turret|all|both|the|and|to|#|[0-9]{1,2}"))


def _targets(phrase: str) -> list[str]:
    """As the draft wants them: keys of weapons, facings, counts, `#2`, and `*` for any weapon."""
    words = phrase.replace("# ", "#").split()
    targets = [(_GUNS | {"turret": "top"}).get(word, word) for word in words]
    if words and not any(word in _GUNS or word[0] == "#" for word in words):
        targets.append("*")
    return targets


@_phrase(
    f"{_COUNT}(?P<spare>spare )?link (?:(?:for|between|on|joining) )?"
    f"(?P<named>{_TARGET}{{0,90}})(?<!and )",
    f"(?P<named>(?:all |both )(?:weapon |{_GUN}))(?:are )?linked ",
)
def _link(draft: DraftDesign, found: Match[str]) -> None:
    words = ["spare"] if _word(found, "spare") else _targets(found["named"])
    draft.joins += [(words, draft.written)] * (_count(draft, found) or 1)


@_phrase("linked ")
def _linked(draft: DraftDesign, found: Match[str]) -> None:
    if len(draft.last_guns) > 1:
        draft.links.append(tuple(draft.last_guns))
    else:
        draft.joins.append(([], draft.written))


@_phrase(
    f"(?P<both>each with )?{_COUNT}(?P<key>{_any(_FITTINGS)}){_TIMES}(?P<each>(?:for )?each )?"
    f"(?:(?:for |on )?(?P<named>(?:the )?(?:{_FACING}|turret )?{_GUN}))?"
)
def _fitting(draft: DraftDesign, found: Match[str]) -> None:
    named, each = " ".join(_targets(found["named"] or "")), bool(found["both"] or found["each"])
    wish = Wish(_key(found, _FITTINGS), _count(draft, found), draft.beside_guns, named, each)
    draft.fittings.append(wish)


@_phrase(f"{_COUNT}(?P<key>{_any(_ACCESSORIES)}){_TIMES}")
def _accessory(draft: DraftDesign, found: Match[str]) -> None:
    draft.accessories += [_key(found, _ACCESSORIES)] * (_count(draft, found) or 1)


def _accessory_by_phrase(name: str, draft: DraftDesign, found: Match[str]) -> None:
    if name not in draft.accessories:
        draft.accessories.append(name)


_PHRASES.extend(
    (re.compile(accessory.phrase), partial(_accessory_by_phrase, name))
    for name, accessory in ACCESSORIES.items()
    if accessory.phrase
)


@_phrase(
    f"{_COUNT}(?P<points>{_WHOLE})point {_END}wheelguard {_LAST_END}",
    f"{_COUNT}(?P<points>{_WHOLE})point wheelguard on (?:the )?(?:all |{_LAST_END})(?:wheels )?"
    "(?<!on )(?<!the )",
    f"{_COUNT}{_END}wheelguard (?P<end2>front |back )?(?P<points>{_WHOLE})point (?:each )?",
)
def _guards(draft: DraftDesign, found: Match[str]) -> None:
    draft.guards.append((_count(draft, found), _points(draft, found["points"]), _end(found)))


@_phrase(
    f"{_ARMOR_HEAD}?{_FACES_AND_POINTS}(?:{_TOTAL})?",
    f"{_ARMOR_HEAD}?(?P<after>(?:{_WHOLE}(?:point )?{_SIDES}(?:and )?){{1,6}})(?<!and )",
    f"{_ARMOR_HEAD}{_TOTAL}(?:{_FACES_AND_POINTS})?",
    f"(?:(?P<total>{_WHOLE})point (?:of )?)?{_ARMOR_HEAD}(?:{_FACES_AND_POINTS})?",
    f"(?P<total>{_WHOLE})point total ",
)
def _armor(draft: DraftDesign, found: Match[str]) -> None:
    if kind := _word(found, "kind") or _word(found, "kind2"):
        draft.choose("kind of armor", _ARMORS[kind])
    if total := _word(found, "total"):
        draft.choose("total armor", int(total))
    given = found.groupdict("")
    pairs = re.findall(f"(?<![a-z])({_SIDES})({_WHOLE})", given.get("faces", ""))
    pairs += [
        (s, n) for n, s in re.findall(f"({_WHOLE})(?:point )?({_SIDES})", given.get("after", ""))
    ]
    for sides, points in pairs:
        for word in sides.replace("side", "left right").replace("and ", "").split():
            draft.choose(f"{_FACES[word]} armor", _points(draft, points))


@_phrase("no armor |unarmored ")
def _no_armor(draft: DraftDesign, found: Match[str]) -> None:
    for face in FACES:
        draft.choose(f"{face} armor", 0)


@_phrase(f"{_ARMOR_HEAD}?{_FACE}{_WHOLE}and {_WHOLE}")
def _layers(draft: DraftDesign, found: Match[str]) -> None:
    raise unclear(f"“{draft.written}” has two layers. List the metal as a part, with its figures.")


def _points(draft: DraftDesign, given: str) -> int:
    if int(given) > limits.ARMOR_POINTS:
        raise unclear(f"“{draft.written}”: armor can have {limits.ARMOR_POINTS} points.")
    return int(given)


_PRINTED = {
    "acceleration": f"acceleration (?P<acceleration>{NUMBER})(?:mph )?",
    "top_speed": f"topspeed (?P<top_speed>{NUMBER})(?:mph )?",
    "hc": f"hc (?P<hc>(?:- )?{NUMBER})",
    "weight": f"(?:weight |(?={NUMBER}lb ))(?P<weight>{NUMBER})(?:lb )?",
    "cost": rf"(?:cost (?:\$ )?|\$ |(?={NUMBER}(?:dollar |\$ $)))"
    rf"(?P<cost>{NUMBER})(?:dollar |\$ $)?",
}
_FIGURE = "|".join(_PRINTED.values())


@_phrase(f"(?:{_FIGURE}){{1,5}}")
def _printed(draft: DraftDesign, found: Match[str]) -> None:
    for figure in re.finditer(_FIGURE, found[0]):
        name = str(figure.lastgroup)
        draft.choose(name, Decimal(figure[name].replace(" ", "")))
