"""The fields that a column can hold, and the headings that people give each of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

from duellists.models.naming import fold
from rules_engine.duel.sheets import SheetLine
from tournaments.imports.sheets.downloads import DOWNLOAD_COLUMNS

IGNORE = "ignore"

# Brackets that say how to fill a column in. Any other, as in "Hits (taken)", changes its meaning.
_HINT = re.compile(
    r"\((optional|required|pts|points|total|s|#|y(es)?/no?|[dmy]+[-/.][-/.dmy]+)\)", re.I
)


class Certainty(IntEnum):
    """How surely a heading means its field. Where two columns claim one, the surer has it."""

    NONE = 0
    # It needs cells that fit the field.
    LOOSE = 1
    USUAL = 2
    OWN_NAME = 3


@dataclass(frozen=True)
class Field:
    """`usual` and `loose` are other headings for it, with no spaces or punctuation in each."""

    label: str
    group: str
    usual: str = ""
    loose: str = ""


@dataclass(frozen=True)
class Vocabulary:
    fields: Mapping[str, Field]

    def meaning(self, heading: str) -> tuple[str, Certainty]:
        """The field is "" for a heading that we do not know."""
        for key in (outline(heading), outline(_HINT.sub("", heading))):
            if key in self._meanings:
                return self._meanings[key]
        return "", Certainty.NONE

    def field(self, heading: str) -> str:
        return self.meaning(heading)[0]

    @cached_property
    def _meanings(self) -> dict[str, tuple[str, Certainty]]:
        meanings: dict[str, tuple[str, Certainty]] = {}
        for name, field in self.fields.items():
            meanings |= dict.fromkeys(field.loose.split(), (name, Certainty.LOOSE))
            meanings |= dict.fromkeys(field.usual.split(), (name, Certainty.USUAL))
        for name in self.fields.keys() - _ONLY_BY_CHOICE:
            meanings[outline(name)] = (name, Certainty.OWN_NAME)
        return meanings


@lru_cache(maxsize=4096)
def outline(heading: str) -> str:
    return re.sub("[^a-z0-9%]", "", fold(heading))


# A column headed "Order" or "Rank" is far more often something else.
_ONLY_BY_CHOICE = {"order", "rank", "heat", "duel_points", "player_points"}

_WHO, _DUEL, _RESULT = "Who", "The duel", "The result"
_WIDE, _GAME, _CAREER = "A column for each duel or player", "A row for each game", "Career totals"

_OF_ANY_SHEET = {
    IGNORE: Field(
        "Ignore",
        "",
        loose="no nr num number id sailno sailnumber sail bow carno carnumber age rating elo "
        "handicap py nat nationality country class fleet category crew crewname email phone time "
        "timestamp elapsed corrected laps lap bestlap fastestlap grid gap diff difference behind "
        "interval avg average mean best worst drop dropped drops discard discards change move "
        "prev previous podiums poles losses lost draws drawn ties win% ppg notes note comment "
        "comments remarks paid buyin fee prize payout winnings duration length turns referee "
        "qualifying quali start startpos lane seat turnorder "
        "d l 2nds 3rds seconds thirds gunner gender sex seed playerid driverid memberid",
    ),
    "duellist": Field(
        "Duellist",
        _WHO,
        usual="duelist duellistname duelistname name driver drivername player playername "
        "entrant competitor character",
        loose="racer racername helm helmname helmsman skipper sailor pilot rider runner athlete "
        "member participant contestant fighter gladiator person who fullname names drivers racers "
        "duellists duelists competitorname charactername nickname nick handle alias username user "
        "gamertag coach golfer spieler fahrer joueur pilote jugador piloto nom nombre naam",
    ),
    "team": Field("Team", _WHO, usual="teamname", loose="constructor squad"),
    "duel": Field(
        "Duel's name",
        _DUEL,
        usual="event eventname duelname match game heat race fight",
        loose="racename gamename matchname tournament tourney competition grandprix gp meet "
        "meeting battle bout title gameid matchid raceid eventid gameno matchno raceno duelno "
        "heatno eventno gamenumber matchnumber racenumber duelnumber heatnumber eventnumber",
    ),
    "round": Field(
        "Round",
        _DUEL,
        usual="rd rnd roundno roundnumber",
        loose="week wk weekno session night month leg stage matchday gameweek runde",
    ),
    "date": Field(
        "Date",
        _DUEL,
        usual="played playedon dateplayed eventdate dueldate",
        loose="day when gamedate racedate matchdate playdate datetime datum fecha",
    ),
    "kind": Field("Kind of duel", _DUEL, usual="dueltype eventtype"),
    "division": Field("Division", _DUEL, usual="div"),
    "arena": Field(
        "Arena", _DUEL, usual="arenaname", loose="track trackname circuit course venue map"
    ),
}

RESULTS = Vocabulary(
    {
        **_OF_ANY_SHEET,
        "first_name": Field("First name", _WHO, loose="givenname forename vorname prenom"),
        "last_name": Field("Last name", _WHO, loose="surname familyname nachname"),
        "club": Field("Club", _WHO, loose="clubname chapter homeclub"),
        "vehicle": Field("Vehicle", _WHO, loose="car carname vehiclename design ride kart boat"),
        "heat": Field(
            "Table or heat",
            _DUEL,
            loose="table tableno tablenumber tbl pod podno group pool lobby split season year",
        ),
        "place": Field(
            "Place",
            _RESULT,
            usual="pos position placing placement finish finishposition finishingposition rank pl "
            "result finalposition finalplace finalrank",
            loose="fin finpos finishpos placed plc ranking "
            "standing outcome results wl winloss platz rang posicion",
        ),
        "status": Field("DNF, DQ or bye", _RESULT, loose="code fate"),
        "points": Field(
            "Score",
            _RESULT,
            usual="pts score point",
            loose="vp vps victorypoints finalscore pointsscored pointsearned pnts punkte puntos "
            "profit profitloss",
        ),
        "gate": Field("Gate", _RESULT, loose="startinggate startgate gateno"),
        "shots": Field("Shots", _RESULT, usual="shotsfired shotsattempted shotstaken"),
        "hits": Field("Hits", _RESULT, usual="shotshit hitsscored"),
        "kills": Field(
            "Vehicle kills",
            _RESULT,
            usual="vehiclekills vehicularkills vehicleskilled vkills killsvehicles killscars",
            loose="kill totalkills fullkills vk",
        ),
        "mobility_kills": Field(
            "Mobility kills", _RESULT, loose="mobility mobilitykill mkills mkill mobkills mk"
        ),
        "firepower_kills": Field(
            "Firepower kills", _RESULT, loose="firepower firepowerkill fkills fkill fpkills fk"
        ),
        "combatants_killed": Field(
            "People killed", _RESULT, usual="combatantkills combatants peoplekilled killspeople ck"
        ),
        "died": Field("Died", _RESULT, usual="dead death deaths"),
        "duel_places": Field("A duel's places", _WIDE),
        "duel_points": Field("A duel's scores", _WIDE),
        "duel_kills": Field("A duel's kills", _WIDE),
        "duel_order": Field("A duel's finishers", _WIDE),
        "player_places": Field("A player's places", _WIDE),
        "player_points": Field("A player's scores", _WIDE),
        "rank": Field("Rank overall", _WIDE),
        "total": Field(
            "Total overall",
            _WIDE,
            loose="tot totals sum gross nett net overall totalpoints totalpts totalscore "
            "netpoints nettpoints netpts nettotal grandtotal seasontotal gesamt summe "
            "leaguepoints seasonpoints championshippoints seriespoints",
        ),
        "winner": Field("Winner", _GAME, loose="winners victor champion wonby won iswinner win"),
        "finisher": Field("2nd, 3rd and so on", _GAME, loose="runnerup loser losers last"),
        "opponent": Field("Opponent", _GAME, loose="opp vs versus against opponentname"),
        "order": Field("Finishing order", _GAME),
        "players": Field(
            "List of players", _GAME, loose="entrants participants field others alsoran alsorans"
        ),
        "duels": Field(
            "Duels fought",
            _CAREER,
            loose="duelsfought duelsplayed games gamesplayed events eventsplayed races starts "
            "matches matchesplayed plays fights appearances entries pld p",
        ),
        "wins": Field(
            "Duels won", _CAREER, loose="victories gameswon duelswon totalwins w 1sts firsts"
        ),
        "first_year": Field("First year", _CAREER, loose="yr since debut"),
        **{name: Field(label, "Our own downloads") for name, label in DOWNLOAD_COLUMNS.items()},
    }
)

_PLAY = "The play"
PLAYS = Vocabulary(
    {
        **_OF_ANY_SHEET,
        "scale": Field("Scale", _DUEL, usual="scoring pointscale"),
        "play": Field("Play", _PLAY, usual="action what"),
        "turn": Field("Turn", _PLAY, usual="second"),
        "phase": Field("Phase", _PLAY),
        "target": Field("Target", _PLAY, usual="victim against opponent"),
        "thing": Field("Thing", _PLAY, usual="building object feature"),
        "amount": Field("Amount", _PLAY, usual="count times quantity qty"),
        "method": Field("Method", _PLAY, usual="how"),
        "shared_with": Field("Shared with", _PLAY, usual="shared sharewith"),
        "note": Field("Note", _PLAY, usual="notes comment"),
    }
)

_SEAT_WORD = re.compile(
    r"\d{1,2}|[a-h]|one|two|three|four|five|six|home|away|white|black|red|blue|opp|opponent|"
    r"winner|winning|loser|losing|\d(st|nd|rd|th)|first|second|third|fourth"
)
_SIDES = {"home", "away", "white", "black", "red", "blue"}


def seat_field(heading: str) -> str:
    """The field of a heading such as "Player 2", "P1 score" or "Away". Otherwise ""."""
    words = re.findall(
        r"\d+(?:st|nd|rd|th)?|[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading).lower()
    )
    rest = [word for word in words if not _SEAT_WORD.fullmatch(word)]
    if len(rest) == len(words):
        return ""
    facts = [w for w in rest if w not in ("p", "team", "place") and RESULTS.field(w) != "duellist"]
    if facts:
        field = "points" if facts in (["s"], ["goals"]) else RESULTS.field("".join(facts))
        return field if field in SheetLine.__struct_fields__ else ""
    if rest == ["place"]:
        return "place"
    return "duellist" if rest or _SIDES.intersection(words) else ""
