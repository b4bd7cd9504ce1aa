"""A page loads many style sheets, so a class must mean one thing in all of them."""

import re
from collections import defaultdict
from pathlib import Path

import website

STATIC = Path(website.__file__).parent / "static"
# No page loads these beside the others.
APART = ("admin.css", "api.css")
_CLASS = r"\.([a-z][\w-]*)"


def selectors(css):
    """Less those for print, which hide what other sheets draw, and less any pseudo-classes."""
    css = re.sub(r"/\*.*?\*/|@media print \{(?:[^{}]*\{[^{}]*\})*\s*\}", "", css, flags=re.DOTALL)
    for heading in re.findall(r"([^{}]+)\{", css):
        heading, count = re.sub(":(has|is)", "*", heading), 1
        while count:
            heading, count = re.subn(r"\([^()]*\)|\[[^\]]*\]", "", heading)
        if "@" not in heading:
            yield from (one.strip() for one in re.sub(r"::?[\w-]+", "", heading).split(","))


def clashes(sheets):
    """The sheet that styles a class on its own owns it. Another may adjust it where it appears, as
    in `.stack .note`, but may not style it on its own too, or use it to tell a variant, as in
    `.card.note` or `a.note`.
    """
    owners, users = defaultdict(set), defaultdict(set)
    for name, css in sheets.items():
        for selector in selectors(css):
            if alone := re.fullmatch(_CLASS, selector):
                owners[alone[1]].add(name)
            for variant in re.findall(rf"(?<=\w)(?<!main){_CLASS}", selector):
                users[variant].add(name)
    found = {one: sorted(owners[one] | users[one]) for one in owners}
    return {one: names for one, names in found.items() if len(names) > 1}


def test_no_class_has_two_meanings():
    files = [path for path in STATIC.rglob("*.css") if path.name not in APART]
    assert len(files) > 10
    assert clashes({str(path.relative_to(STATIC)): path.read_text() for path in files}) == {}


def test_a_second_meaning_is_told_from_an_adjustment():
    first = ".gauge { top: 0 } .car { top: 0 } .note { top: 0 }"
    second = ".a, .gauge:not(.b) { top: 0 } .card.car { top: 0 } .stack .note { top: 0 }"
    assert clashes({"1": first, "2": second}) == {"gauge": ["1", "2"], "car": ["1", "2"]}
