"""Made-up designs: a garage, and a check-in that is under way."""

from duellists.claims.operations import claim_duellist
from duellists.models.roster import Duellist
from eventlog.operations import OPERATOR, Caller
from rules_engine.championship.running.check_in import CheckInVerdict
from rules_engine.vehicles.car_limits import CarLimits
from rules_engine.vehicles.notation.reader import read_design
from tournaments.championships.programmes.operations import set_details
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.operations import unseal_designs
from tournaments.garages.operations import add_design, judge_design, submit_design
from tournaments.results.models.championships import Championship
from tournaments.results.standings.loading import played_so_far

_DESIGNS = (
    "Tin Lizard - Compact, hvy. chassis, hvy. suspension, medium power plant, 4 PR tires, driver "
    "with body armor, RR front, SD back. Armor: F40, R30, L30, B30, T8, U12.",
    "Night Shift - Mid-sized, std. chassis, imp. suspension, large power plant, 4 HD tires, "
    "driver, 2 linked MGs front, OJ back, searchlight ($200, 50 lbs, 1 space). Armor: F35, R25, "
    "L25, B25, T10, U10. Accel. 10, HC 2; 4,300 lbs., $9,480.",
    "Maumee Mauler - Luxury, x-hvy. chassis, hvy. suspension, super power plant, 4 solid tires, "
    "driver (heavy pistol, body armor), gunner, Vulcan in turret, MD back, fire extinguisher, 2 "
    "targeting computers. Armor: F40 (ram plate), R30, L30, B30, T25, U15, two 10-point "
    "wheelguards back.",
)


def garages() -> None:
    designs, star = list(map(read_design, _DESIGNS)), Duellist.objects.get(name="Mona Overdrive")
    for design in designs:
        add_design(OPERATOR, duellist=star.id, design=design)
    cup = Championship.objects.get(name="Black Ice Classic").id
    set_details(OPERATOR, championship=cup, car_limits=CarLimits(2, False, banned=("FT",)))
    entered = played_so_far(cup).championship.proceedings.placed()
    verdicts = (
        CheckInVerdict(),
        None,
        CheckInVerdict(stock="mini-sherman", note="Far over the budget."),
    )
    for who, design, verdict in zip(entered, designs, verdicts, strict=False):
        submit_design(OPERATOR, championship=cup, duellist=who, design=design, division="10")
        if verdict:
            judge_design(OPERATOR, championship=cup, duellist=who, verdict=verdict, division="10")
    _unsealed_for_check_in(cup, entered[-1])


def _unsealed_for_check_in(championship: str, duellist: str) -> None:
    """The official who checks the cars is also entered."""
    official = Caller("demo-official", is_administrator=True)
    claim_duellist(official, duellist=duellist)
    reason = "Nobody else is here to check the cars"
    unseal_designs(official, contest=SealedContest(championship), reason=reason)
