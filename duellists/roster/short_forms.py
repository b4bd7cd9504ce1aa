"""What English speakers shorten first names to."""

# The words between two commas are one person's name. Sam is in two, but Samuel is no Samantha.
_NAMES = """
abigail abby abbie, abraham abe, alan allan allen al, albert al bert bertie,
alexander alex alec sandy xander, alexandra alex lexi sandra, alfred al alf alfie fred,
amanda mandy, andrew andy drew, angela angie, anne ann annie, anthony antony tony,
archibald archie, arthur art artie, barbara barb babs, benjamin ben benny benji, bernard bernie,
bradley brad, cameron cam, caroline carrie,
catherine katherine kathryn cathy kathy kate katie cat kat kit, charles charlie chuck chas chaz,
charlotte charlie lottie, christine chris chrissie tina, christina chris tina,
christopher chris kit topher, cynthia cindy, daniel dan danny, danielle dani,
david dave davey davy, deborah debra deb debbie, dennis denny, dominic dom, donald don donnie,
dorothy dot dottie, douglas doug, edward ed eddie eddy ted teddy ned, edmund ed eddie,
eleanor ellie nell nora, elizabeth elisabeth liz lizzie lizzy beth betty betsy eliza libby,
emily em emmy, eugene gene, frances fran frankie, francis frank frankie, francisco paco,
frederick fred freddie freddy, gabriel gabe, gabrielle gabby, gareth gaz,
geoffrey jeffrey geoff jeff, gerald gerry jerry, gregory greg, harold harry hal,
henry hank harry hal, isabel isabelle isabella izzy bella, jacob jake, jacqueline jackie,
james jim jimmy jamie, janet jan, jennifer jen jenn jenny, jeremy jez, jessica jess jessie,
john jon johnny, john jack, jonathan jon jonny, jose pepe, joseph joe joey, josephine jo josie,
joanna joanne jo, joshua josh, judith judy, kenneth ken kenny, kimberly kim,
lawrence laurence larry laurie, leonard len lenny leo, louis lou, margaret maggie meg peggy marge,
martin marty, matthew matt matty, maximilian max, maxwell max, melissa mel missy,
michael mike mikey mick mickey, michelle shelly, mitchell mitch, natalie nat, nathan nate,
nathaniel nate nat, nicholas nick nicky, nicole nikki nicky, oliver ollie, olivia liv, pamela pam,
patricia pat patty trish tricia, patrick pat paddy, penelope penny, peter pete,
philip phillip phil, raymond ray, rebecca becky becca, reginald reg reggie,
richard rich richie rick ricky dick, robert rob robbie bob bobby, rodney rod, ronald ron ronnie,
russell russ, samantha sam sammy, samuel sam sammy, sebastian seb, stanley stan, stephanie steph,
stephen steven steve stevie, stuart stewart stu, susan sue susie, terence terry,
teresa theresa tess terri, theodore theo ted teddy, thomas tom tommy, timothy tim timmy,
tobias toby, valerie val, victor vic, victoria vicky vicki tori, vincent vince vinnie,
walter walt wally, wesley wes, william will willie bill billy, zachary zach zack zak,
"""


def _forms() -> dict[str, set[str]]:
    forms: dict[str, set[str]] = {}
    for name in _NAMES.split(","):
        for form in name.split():
            forms.setdefault(form, set()).update(name.split())
    return forms


_FORMS = _forms()


def forms_of(word: str) -> set[str]:
    """The word itself, and whatever else the same person may be called."""
    return _FORMS.get(word) or {word}


def is_first_name(word: str) -> bool:
    return word in _FORMS
