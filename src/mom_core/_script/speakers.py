"""Who the interviewer is: whom `--interviewer` names, or else whom the cues favour.

One table of cues finds the lead interviewer. A second puts each other speaker on a side.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import attrs

from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.scoring import Cue, score

UNKNOWN = "Unknown Speaker"
BY_LABEL = "the label says so"

_Side = Literal["asks", "answers"]

_ROOM_FOR_A_TAG = 20
_SAMPLED_CHARACTERS = 400
_OPENING_TURNS = 8
_COUNTER = re.compile(r"[ _-]?\d+$| [A-Z]$")

_EAGER = 1.5
"""A second interviewer's share of the questions is this many times their share of the words."""
_CURIOUS = 0.75
"""The same ratio, for somebody who asks too much to be surely an interviewee."""
_OFTEN = 1 / 3
_BOTH_SIDES = 0.4
"""With this share of the questions, "Unknown Speaker" stands for people on both sides."""


def is_unknown(name: str | None, language: Language) -> bool:
    return name is None or bool(language.unknown_label.fullmatch(name))


def questions_in(text: str, language: Language) -> list[str]:
    """The sentences that really ask."""
    questions = []
    for start, end in language.sentences(text):
        sentence = text[start:end]
        if language.asks(sentence) and not _is_filler(sentence, language):
            questions.append(sentence)
    return questions


def _is_filler(sentence: str, language: Language) -> bool:
    """A tag asks nothing in "It was slow, you know?", but does in "So you gave up, right?"."""
    tag = language.tag_question.search(sentence, max(len(sentence) - _ROOM_FOR_A_TAG, 0))
    if not tag or language.opens_question(sentence):
        return False
    statement = language.you_know.sub("", sentence[: tag.start()])
    return not language.says_you.search(statement)


def answers_to(label: str, name: str) -> bool:
    """Whether `--interviewer NAME` means this label: all of it, or whole words of it."""
    return bool(re.search(rf"(?<!\w){re.escape(name.strip())}(?!\w)", label, re.IGNORECASE))


class Roles(NamedTuple):
    interviewers: tuple[str, ...]
    why: str
    doubtful: frozenset[str | None] = frozenset()
    """The speakers who could be on either side."""
    is_guess: bool = False
    """Neither a label nor the user said who the interviewers are."""


@attrs.define(eq=False)
class _Speaker:
    name: str | None
    is_named: bool
    opens_call: bool
    role: _Side | None = None
    """The side that the label spells out, as "Moderator" and "Customer 2" do."""
    initial: _Side | None = None
    """The side that a label such as "I" or "A" hints at. It may be somebody's initial."""
    is_of_team: bool = False
    turns: int = 0
    words: int = 0
    questions: int = 0
    """How many of their turns ask something near their end."""
    questions_to_you: int = 0
    hosts: bool = False
    """Early in the call, they ask leave to record or say what will happen."""
    asking_share: float = 0
    talking_share: float = 0

    @property
    def group(self) -> str | None:
        """The label without its number. A study codes people by side: A1 and A5 ask, P8 answers."""
        return self.name and _COUNTER.sub("", self.name)

    def asks_more_than(self, ratio: float) -> bool:
        return self.questions > 1 and self.asking_share >= ratio * self.talking_share


# A founder who pitches says a lot too, so words count for less than questions.
_LEAD_CUES: tuple[Cue[_Speaker], ...] = (
    Cue("is labelled as the interviewer", 4, lambda speaker: speaker.role == "asks"),
    Cue("is labelled as the interviewee", -2, lambda speaker: speaker.role == "answers"),
    Cue("has an interviewer's initial", 0.2, lambda speaker: speaker.initial == "asks"),
    Cue("has an interviewee's initial", -0.2, lambda speaker: speaker.initial == "answers"),
    Cue("is labelled as one of the team", 0.3, lambda speaker: speaker.is_of_team),
    Cue("asks the questions", 1, lambda speaker: speaker.asking_share),
    Cue("does the talking", -0.5, lambda speaker: speaker.talking_share),
    Cue("speaks first", 0.08, lambda speaker: speaker.opens_call),
    Cue("hosts the call", 0.3, lambda speaker: speaker.hosts),
)
_CLEAR_LEAD = 0.1
"""Nobody is taken unless their score is this far above the surest interviewee's."""
_WEIGHT_OF_ANSWERING = 2


class _Other(NamedTuple):
    """A speaker beside the lead interviewer and the one who is most surely interviewed."""

    speaker: _Speaker
    lead: _Speaker
    interviewee: _Speaker


def _is_across_from_interviewee(other: _Other) -> bool:
    """Where only the interviewee has a role for a label, the team goes by its own names."""
    return other.interviewee.role == "answers" and other.lead.role != "asks"


def _is_in_group_of_lead(other: _Other) -> bool:
    return other.speaker.group == other.lead.group != other.interviewee.group


def _asks_eagerly(other: _Other) -> bool:
    return other.speaker.asks_more_than(_EAGER) and other.lead.role != "asks"


def _often_asks_you(other: _Other) -> bool:
    return other.speaker.questions_to_you >= _OFTEN * other.speaker.turns


_COLLEAGUE_CUES: tuple[Cue[_Other], ...] = (
    Cue("is labelled as an interviewer", 20, lambda other: other.speaker.role == "asks"),
    Cue("is labelled as an interviewee", -10, lambda other: other.speaker.role == "answers"),
    Cue("is the surest interviewee", -10, lambda other: other.speaker is other.interviewee),
    Cue("has an interviewee's initial", -1, lambda other: other.speaker.initial == "answers"),
    Cue("is across from a labelled interviewee", 3, _is_across_from_interviewee),
    Cue("has the lead's label with another number", 4, _is_in_group_of_lead),
    Cue("asks far more than they talk", 2, _asks_eagerly),
    Cue("asks about as much as they talk", 1, lambda other: other.speaker.asks_more_than(_CURIOUS)),
    Cue('often asks "you" something', 1, _often_asks_you),
)
_COLLEAGUE_SCORE = 3
_DOUBTFUL_SCORE = 1


def roles(turns: Sequence[Passage], wanted: Sequence[str], language: Language) -> Roles:
    speakers = _speakers(turns, language)
    if named := _named(speakers, wanted):
        return Roles(_names(named), "you said so", _unnamed_in_doubt(speakers, named))

    scores = {speaker: score(speaker, _LEAD_CUES) for speaker in speakers}
    lead = max(speakers, key=scores.__getitem__)
    interviewee = _surest_interviewee(scores, lead)
    is_clear = lead.role == "asks" or scores[lead] - scores[interviewee] > _CLEAR_LEAD
    if not lead.is_named or not is_clear:
        return _nobody(speakers, lead, interviewee)

    chosen = []
    doubtful = set()
    for speaker in speakers:
        if not speaker.is_named:
            continue
        as_colleague = score(_Other(speaker, lead, interviewee), _COLLEAGUE_CUES)
        if speaker is lead or as_colleague >= _COLLEAGUE_SCORE:
            chosen.append(speaker)
        elif as_colleague >= _DOUBTFUL_SCORE:
            doubtful.add(speaker.name)
    in_doubt = _unnamed_in_doubt(speakers, chosen) | doubtful
    return _explained(chosen, speakers, in_doubt)


def _surest_interviewee(scores: dict[_Speaker, float], lead: _Speaker) -> _Speaker:
    """Who scores worst and says most. A passer-by with one line has a low score too."""

    def likelihood(speaker: _Speaker) -> float:
        return _WEIGHT_OF_ANSWERING * speaker.talking_share - scores[speaker]

    others = [speaker for speaker in scores if speaker is not lead]
    return max(others, key=likelihood, default=lead)


def _speakers(turns: Sequence[Passage], language: Language) -> list[_Speaker]:
    """Each speaker with their figures, in the order in which they first speak."""
    by_name: dict[str | None, _Speaker] = {}
    for index, turn in enumerate(turns):
        if turn.speaker not in by_name:
            by_name[turn.speaker] = _by_label(turn.speaker, language, opens_call=index == 0)
        speaker = by_name[turn.speaker]
        speaker.turns += 1
        speaker.words += len(turn.text.split())
        if questions := questions_in(turn.text[-_SAMPLED_CHARACTERS:], language):
            speaker.questions += 1
            speaker.questions_to_you += bool(language.says_you.search(questions[-1]))
        if index < _OPENING_TURNS and language.hosting.search(turn.text, 0, _SAMPLED_CHARACTERS):
            speaker.hosts = True

    speakers = list(by_name.values())
    # A question to "you" counts twice, because an interviewee's questions are seldom that.
    all_asking = sum(speaker.questions + speaker.questions_to_you for speaker in speakers)
    all_words = sum(speaker.words for speaker in speakers)
    for speaker in speakers:
        speaker.asking_share = (speaker.questions + speaker.questions_to_you) / max(all_asking, 1)
        speaker.talking_share = speaker.words / max(all_words, 1)
    _ignore_stray_labels(speakers)
    return speakers


def _by_label(name: str | None, language: Language, *, opens_call: bool) -> _Speaker:
    speaker = _Speaker(name, not is_unknown(name, language), opens_call)
    if name is None:
        return speaker
    asks = bool(language.interviewer_label.fullmatch(name))
    answers = bool(language.participant_label.fullmatch(name))
    if asks == answers:
        speaker.is_of_team = bool(language.team_label.search(name))
        return speaker
    side: _Side = "asks" if asks else "answers"
    if language.sure_label.fullmatch(name):
        speaker.role = side
    else:
        speaker.initial = side
    return speaker


def _ignore_stray_labels(speakers: list[_Speaker]) -> None:
    """A role on one line, such as a cover sheet's, says nothing of a call that others carry on."""
    somebody_keeps_asking = any(speaker.questions_to_you > 1 for speaker in speakers)
    regulars = [speaker for speaker in speakers if speaker.turns > 1]
    for speaker in speakers:
        if speaker.turns > 1:
            continue
        would_lead = "asks" in (speaker.role, speaker.initial)
        is_only_role = not any(regular.role for regular in regulars)
        if (would_lead and somebody_keeps_asking) or (len(regulars) > 1 and is_only_role):
            speaker.role = None
            speaker.initial = None


def _named(speakers: list[_Speaker], wanted: Sequence[str]) -> list[_Speaker]:
    """Whom `--interviewer` means. A whole label is preferred to words within one."""
    labels = [speaker.name for speaker in speakers if speaker.name and speaker.is_named]
    chosen: set[str] = set()
    for name in wanted:
        exact = [label for label in labels if label.casefold() == name.strip().casefold()]
        chosen.update(exact or [label for label in labels if answers_to(label, name)])
    return [speaker for speaker in speakers if speaker.name in chosen]


def _names(speakers: list[_Speaker]) -> tuple[str, ...]:
    return tuple(str(speaker.name) for speaker in speakers)


def _unnamed_in_doubt(speakers: list[_Speaker], chosen: list[_Speaker]) -> frozenset[str | None]:
    """An unknown speaker could be anybody, unless they are plainly the only one who answers."""
    others = [speaker for speaker in speakers if speaker not in chosen]
    doubtful = {speaker.name for speaker in others if not speaker.is_named}
    if others:
        talker = max(others, key=lambda speaker: speaker.words)
        is_alone = all(speaker.turns == 1 for speaker in others if speaker.is_named)
        if is_alone and talker.asking_share < _BOTH_SIDES:
            doubtful.discard(talker.name)
    return frozenset(doubtful)


def _nobody(speakers: list[_Speaker], lead: _Speaker, interviewee: _Speaker) -> Roles:
    """Every turn is in doubt, except the answers to a speaker who asks but has no name."""
    doubtful = {speaker.name for speaker in speakers}
    if not lead.is_named and interviewee is not lead:
        doubtful.remove(interviewee.name)
    why = "nobody who is named asks clearly more than the others"
    return Roles((), why, frozenset(doubtful))


def _explained(
    chosen: list[_Speaker], speakers: list[_Speaker], doubtful: frozenset[str | None]
) -> Roles:
    asked = sum(speaker.questions for speaker in chosen)
    all_asked = sum(speaker.questions for speaker in speakers)
    has_role = any(speaker.role == "asks" for speaker in chosen)
    if has_role and all_asked and not asked:
        why = f"{BY_LABEL}, though they ask nothing"
    elif has_role or all(speaker.initial == "asks" for speaker in chosen):
        return Roles(_names(chosen), BY_LABEL, doubtful)
    else:
        why = f"asked {asked} of the {all_asked} questions"
    return Roles(_names(chosen), why, doubtful, is_guess=True)
