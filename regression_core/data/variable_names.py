"""What the name of a variable gives away, in English or Dutch."""

import re

_NUMBERING = {"id", "nr", "number", "nummer", "no", "code", "uuid"}
_PEOPLE = "participant|respondent|resp|subject|subj|student|case|person|pupil|patient|row|obs|observation|record|serial"
_PEOPLE += "|pp|proefpersoon|deelnemer|leerling|persoon|rij|volg|response|user|customer|klant|phone|telefoon"
_CASE_NUMBER = re.compile(rf"({_PEOPLE})({'|'.join(_NUMBERING)}|num)|ppn|pid|rownames?|id|nr|nummer|unnamed0")
_MAYBE_CASE_NUMBER = re.compile(rf"{_PEOPLE}|index|no")
_NAMES = {"name", "naam", "voornaam", "country", "land", "state", "city", "stad", "gemeente", "municipality"}
_NAMES |= {"province", "provincie", "region", "regio", "school", "company", "bedrijf", "team", "title", "titel"}
_NAMES |= {"student", "participant", "player", "model", "rownames"}
_METADATA = re.compile(
    r"status|progress|finished|duration(inseconds)?|(location)?(latitude|longitude)|locationaccuracy|responseset"
    r"|responsetype|distributionchannel|userlanguage|ipaddress|(start|end|recorded)date|recipient.*|externa.*reference"
    r"|.*recaptcha.*|.*(firstclick|lastclick|pagesubmit|clickcount)|timestamp|tijdstempel|consent|toestemming"
    r"|sample(number|nr)|lastpage|seed|startlanguage|filter|postcode|zip(code)?"
)


def words(name: str) -> list[str]:
    """ "ResponseId" and "response_id" are both ["response", "id"]."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def names_a_case_number(name: str) -> bool:
    parts = words(name)
    return name == "#" or bool(_CASE_NUMBER.fullmatch("".join(parts))) or (1 < len(parts) < 4 and parts[-1] == "id")


def may_name_a_case_number(name: str) -> bool:
    """Also "subject", "response" and "NO", which only the values can settle."""
    return names_a_case_number(name) or bool(_MAYBE_CASE_NUMBER.fullmatch("".join(words(name))))


def names_the_cases(name: str) -> bool:
    return not _NAMES.isdisjoint(words(name))


def names_metadata(*names: str) -> bool:
    """Whether a name or label is one that a survey tool adds by itself."""
    return any(_METADATA.fullmatch("".join(words(str(name)))) for name in names)
