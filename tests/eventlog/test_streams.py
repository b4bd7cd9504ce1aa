from eventlog import streams
from tournaments.rulings.protests.projection import PROTEST


def test_a_kind_is_projected_after_those_it_reads_whatever_the_order_of_registering(monkeypatch):
    monkeypatch.setattr(streams, "KINDS", {})
    streams.register(PROTEST)
    order = list(streams.KINDS)
    assert order[-1] == "protest"
    assert {"club", "duellist", "championship"} <= set(order[: order.index("duel")])


def test_a_kind_that_looks_outside_its_stream_says_what_it_reads():
    silent = [kind.name for kind in streams.KINDS.values() if kind.given and not kind.reads]
    # It is given only the hashes of its own events, which are no kind's rows.
    assert silent == ["championship"]
