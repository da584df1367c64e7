"""What the words of a line say about its job in a guide: a question, a note, a heading, a bad example."""

import re
from functools import cached_property
from itertools import pairwise

from mom_core._matching.memo import compiled


class Phrase:
    """A case-insensitive pattern that compiles on first use. Most files need few of these."""

    def __init__(self, source: str) -> None:
        self._source = source.replace("'", "['’]?")

    @cached_property
    def re(self) -> re.Pattern[str]:
        return compiled(self._source, re.IGNORECASE)


_AUXILIARY = (
    r"(?:(?:do|does|did|is|are|was|were|have|has|had|would|could|should|might)(?:n't)?|will|won't|can|can't|may)"
)
_SUBJECT = r"(?:you|your|it|this|that|there|they|we|i|he|she|the|an?|any\w*|these|those|our|my|people|some\w+)"
_WH = r"(?:what|how|why|when|where|who|whom|whose|which)"
_LEAD_IN = r"(?:(?:and|so|but|ok|okay|now|then|also|well|um|please|just|briefly|first|finally|lastly),? ){0,4}"
_ORDER = r"(?:do|don't|have) (?:the|an?|it|this|that|these|any\w*) (?!\w+ \w+ you)"  # "Have the form ready"
_AFTER_WH = (
    rf"(?:'s|(?: (?!(?:to|we|i|you|they|the|it|this)\b)\w+){{0,3}} {_AUXILIARY}"
    r"| (?:else|if|about|many|much|often|\w+ed|made|makes|went|happens|got|took|brought|led|keeps|stops|\w+s you))"
)
_TELL_ME = (
    r"(?:tell|walk|talk) (?:me|us)|describe|elaborate|explain(?: (?:to me|how you|why you|your)| why(?=\W*$)|(?=\W*$))"
)
_REQUEST = (
    rf"{_TELL_ME}|(?:take|show|give|help) (?:me|us)|give (?:an?|some) (?:\w+ )?examples?"
    r"|introduce yourself|why or why not|think (?:back|about|of)|imagine|suppose|pretend|picture|let's say"
    r"|rate|rank|on a scale|i'd (?:love|like) to (?:hear|know)"
)
_OPENER = (
    rf"{_LEAD_IN}(?:(?!{_ORDER}){_AUXILIARY} {_SUBJECT}|(?:(?:in|on|at|to|for|with) )?{_WH}{_AFTER_WH}|{_REQUEST})\b"
)
_OPENS = Phrase(rf"[\"“‘(*_]*{_OPENER}")
_ASKS = Phrase(
    rf"[^\s?=] ?[?？](?![\w=])|(?:^|[.!:…] )[\"“‘(*_]*{_OPENER}"
    rf"|[,;)] {_LEAD_IN}(?:{_TELL_ME})\b"
    rf"|[,;–—] ?(?:(?:(?:and|so|but|then|roughly) )?(?:{_WH}(?: \w+){{0,2}} )?){_AUXILIARY} you\b"
)

EXAMPLE = "an example of what not to ask"
YOU = Phrase(r"\byou(?:rs?|rself)?\b")
BAD_MARKS = "❌✗✘✖❎🚫⛔👎"
GOOD_MARKS = "✅✓✔👍"
UNFINISHED = ("e.g.", "i.e.", " vs.")
_BAD = r"(?:bad|wrong|poor|weak|leading|biased|loaded|banned|forbidden|prohibited|terrible|fluff(?:y|-inducing))"
_NEVER = r"(?:never|don't|do not)(?: ever)? (?:ask|say|use)"

AVOID_TITLE = Phrase(
    rf"(?:(?:some |common |sample |examples? of )*{_BAD}(?: (?:interview|survey|sample|example"
    r"|customer))? (?:questions?|examples?|phrases|phrasings?|wording|patterns)\b.*"
    r"|(?:.* )?(?:questions?|things|phrases|phrasings?|wording|examples?|what|ones|mistakes|traps) "
    r"(?:(?:not|never) to (?:ask|say|use|do)|to (?:not|never) ask|(?:to|(?:you|we) (?:should|must)) avoid"
    r"|(?:you|we) (?:should |must |will )?(?:not|never|shouldn't|don't|won't) ask)\b.*"
    rf"|(?:{_NEVER}|avoid(?: asking)?)(?: (?:these|this|any of these|the following|them|like|such as|questions?|things"
    r"|list|examples?))*"
    r"|don'ts?|do not|never|bad|wrong|weak|to avoid|not this|anti-?patterns?|instead of)"
)
AVOID_SENTENCE = Phrase(rf"(?:please |you (?:must|should) )?(?:{_NEVER}|not ask|avoid|instead of|rather than asking)\b")
BAD_LABEL = Phrase(rf"(?:{_BAD}|don't|do not|never|not)(?: (?:question|example|version))? ?(?::|[-–—] )")
GOOD_LABEL = Phrase(
    rf"(?:[{GOOD_MARKS}]\ufe0f?|\b(?:good|better|instead|do|try"
    r"|right)(?: (?:ask|this|instead|questions?|examples?))* ?:"
    r"|\b(?:ask|try)(?: this)?(?: instead)?(?=[:,]? [\"“])[:,]?|\bask(?: this)? instead:?) *"
)
GOOD_TITLE = Phrase(r"(?:do|do's|good|better|instead|ask|try|always|use)\b")
_WHOSE = r"(?:(?:our|key|main|research|study|learning|interview|project) )*"
# These may also be topics of the interview: the interviewee has goals and takeaways too.
PLANNING_TITLE = Phrase(
    rf"{_WHOSE}(?:goals?|objectives?|assumptions|purpose|aims?|takeaways|insights|findings)(?: (?:and|of the) \w+)?"
    r"|tips|.*checklist|success criteria|(?:table of )?contents|red flags|output format"
    r"|(?:before|after) the interview"
    r"|(?:moderator|interviewer|observer|field) notes"
)
RESEARCH_TITLE = Phrase(
    rf"{_WHOSE}(?:hypothes[ie]s|(?<=research )questions)(?: (?:and|of the) \w+)?"
    r"|what we (?:want|need|hope) to (?:learn|know|find out)|observe"
    r"|(?:(?:things|what) to )?(?:watch|look|listen)(?: out)? for"
)
SELF_TITLE = Phrase(
    r"(?:.* )?(?:ask yourself|self-?check|team debrief|questions for (?:our team|ourselves)"
    r"|open questions for the team|(?:interviewer|researcher|moderator)(?:'s)? reflections?)"
    r"(?: .*)?|debrief\w* (?:with )?(?:the )?team.*"
)
_STAFF = r"(?:moderator|interviewer|facilitator|researcher|observer|note-?taker|mod|internal|self)"
NOTE_LABEL = Phrase(
    rf"(?:(?:{_STAFF}(?:'s)? )?(?:notes?|tips?|instructions?|reminder)(?: (?:to|for) (?:the )?{_STAFF})?|n\.?b\.?|todo"
    rf"|{_STAFF} (?:observes|checks|to (?:check|note|observe|confirm))|observe|observations?|rq ?\d+|goals?"
    r"|objectives?|purpose|rationale|aim|hypothesis|why(?: (?:we ask|ask|this|it)[\w ]{0,15})?"
    r"|(?:listen|look|watch)(?:ing)?(?: out)? for"
    r"|what to (?:listen|look) for|research question|answer|response|time|duration|date|red flags?|signal"
    r"|success criteria|subject) ?(?::"
    r"|[-–—] )"
)
SPOKEN_LABEL = Phrase(
    rf"(?:q(?:uestion)? ?\d*|(?:probes?|prompts?|follow[- ]?ups?)(?: questions?| \d+)?|ask|say|script"
    rf"|(?:start|open) with|{_STAFF}) ?: +"
    r"|if (?:they|the (?:participant|interviewee|user|answer)|s?he|yes|no|so|not)\b[^:?.]{0,80}?(?::|→"
    r"|,? (?:ask|probe)\b[:,]?) +(?=[\"“]|(?-i:[A-Z]))"
)
INSTRUCTION = Phrase(
    r"(?:(?:ask|probe|check|note|observe|listen|watch|find out|skip|jump|remind|thank|let|allow|give|show|tell"
    r"|encourage|confirm"
    r"|make sure|ensure|explain|wait|dig|explore|see|get|have|try|use|keep)\b(?! (?:me|us|you)\b)[^?]*\b"
    r"(?:they|them|their|participants?|interviewees?|respondents?)\b[^?]*$"
    r"|if the (?:user (?:asks|says)\b|participant asks \W)|(?-i:\[[a-z]{1,2}\](?=\w))"
    r"|if (?:they|the (?:participant|interviewee|respondent))\b(?:(?!\byou)[^?])*$"
    r"|you are (?:an? [^.?]*(?:interviewer|assistant|researcher|expert|agent)|interviewing|conducting)\b)"
)
ADDRESS = Phrase(
    r"[\"“]|(?:(?:so|and|ok|okay|well|basically),? )*(?:hi|hello|hey|thanks|thank you|my name"
    r"|our (?!goal|aim|obj|hypo|research)\w+"
    r"|(?:we|i)(?:'re|'m|'ve| are| am| have)?(?: been| currently)? (?:building|built|making|made|creating|created"
    r"|developing|developed"
    r"|launching|working on|thinking (?:of|about))|i bet|surely|you must (?:be|hate|find|love))\b"
    r"|(?=.*\b(?:i|we|me|us)\b)(?!.*\b(?:participants?|interviewees?|respondents?)\b).*\byour?\b"
)
SECTION = Phrase(r"(?:section|part|topic|theme|block|phase|stage|step) (?:\d+|[a-z]|[ivx]+)\b")
_SENTENCE_END = compiled(
    r"(?:(?<=[.?!…])|(?<=[.?!…][\"”’)]))(?<!\b[MD]r\.)(?<!\bM[sx]\.)(?<!\bMrs\.)(?<!\bvs\.)(?<!\.[a-z]\.)\s+"
)


def opens_question(text: str) -> bool:
    return bool(_OPENS.re.match(text))


def asks(text: str) -> bool:
    """Whether any sentence is a question, or a request such as "Tell me about…"."""
    return (text.endswith("?") and not text.endswith(" ?")) or bool(_ASKS.re.search(text))


def asks_you(text: str) -> bool:
    """Whether it is, beyond doubt, a question put to the interviewee."""
    return text.endswith("?") and opens_question(text) and bool(YOU.re.search(text))


def is_finished(text: str) -> bool:
    stopped = text.rstrip("\"”’')]*_").endswith((".", "?", "!", ":", "…", "？")) or text.endswith("]")
    return stopped and not text.endswith(UNFINISHED)


def bare_title(text: str) -> str:
    """A heading or a label without its numbering, symbols and asides."""
    words = re.sub(r"\([^()]*\)|[^\w'’ -]", " ", text.replace("_", " "))
    return re.sub(
        r"^(?:(?:section|part|appendix) \w+|[\d -]+) ", "", " ".join(words.split()), flags=re.IGNORECASE
    ).strip(" -")


def sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence."""
    gaps = [(0, 0), *(gap.span() for gap in _SENTENCE_END.finditer(text)), (len(text), len(text))]
    return [(before[1], after[0]) for before, after in pairwise(gaps) if before[1] < after[0]]
