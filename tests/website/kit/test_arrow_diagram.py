from django.template.loader import render_to_string

from rules_engine.duel.outlook import Arrow
from website.kit.arrow_diagram import diagram


def test_north_is_up_east_is_right_and_an_arrow_of_no_length_keeps_its_label():
    ends = {"North": (0, 4), "East": (2, 0), "Still": (0, 0)}
    drawn = diagram([Arrow(label, (0, 0), end) for label, end in ends.items()])
    assert [leg.line for leg in drawn.legs] == [
        "80.0,200.0 80.0,51.0",
        "80.0,200.0 149.0,200.0",
        "",
    ]
    html = render_to_string("scenarios/_diagram.html", {"diagram": drawn})
    assert (html.count("<polygon"), "Still" in html, diagram([])) == (2, True, None)
