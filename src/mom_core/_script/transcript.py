"""Joins speech into turns, and keeps what the interviewer said."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from mom_core._model.blocks import Location
from mom_core._model.document import Layout, Speech
from mom_core._model.language import Language
from mom_core._model.script import Transcript, Turn, TurnRole
from mom_core._model.text import joined
from mom_core._script.labels import has_role
from mom_core._script.passages import Passage, gap_after, merged
from mom_core._script.speakers import (
    BY_LABEL,
    UNKNOWN,
    Roles,
    answers_to,
    is_unknown,
    questions_in,
    roles,
)
from mom_core._script.unlabelled import ASKER, sounds_like_answer

_LONG_RUN = (
    12  # In lines. Captions without punctuation or speakers would otherwise be one endless turn.
)
_WHY_UNLABELLED = {
    "turns": "by who asks, as there are no labels",
    "notes": "the answers are typed under the questions",
}


def read(
    speech: list[Passage], layout: Layout, wanted: Sequence[str], words: Language
) -> tuple[Transcript, list[Speech], list[Passage]]:
    """The turns, their speech, and what is linted and skipped of them. The address of each of those is its turn."""
    turns, texts, parts, found = list[Turn](), [], list[Passage](), []
    for session, run in groupby(_under_full_names(speech, words), lambda each: each.session):
        grouped = _by_turn(list(run), words)
        wholes = [
            merged(lines, address=(index,)) for index, lines in enumerate(grouped, len(turns))
        ]
        if layout == "labels":
            who = roles(
                [Turn(each.text, each.location, each.speaker, "unknown") for each in wholes],
                wanted,
                words,
            )
        else:
            who = Roles((ASKER,), _WHY_UNLABELLED[layout], frozenset([UNKNOWN]))
        found.append(who)
        # Somebody is clearly the other side once they have answered twice.
        answers = Counter(each.speaker for each in wholes if not each.text.endswith("?"))
        for whole, lines in zip(wholes, grouped, strict=True):
            name = whole.speaker
            role: TurnRole = (
                "interviewer"
                if name in who.interviewers
                else "unknown"
                if name in who.doubtful
                else "interviewee"
            )
            turns.append(Turn(str(whole.text), whole.location, name and str(name), role))
            texts.append(Speech(whole.text, _starts(lines), session))
            sure = answers[name] > 1 and (
                who.why == BY_LABEL or bool(wanted) or not _asks_back(whole.text, words)
            )
            parts += _spoken(whole._replace(sure=sure), role, words, is_labelled=layout == "labels")
    interviewers = tuple(dict.fromkeys(str(name) for who in found for name in who.interviewers))
    return Transcript(tuple(turns), interviewers, found[0].why), texts, parts


def _under_full_names(speech: list[Passage], words: Language) -> list[Passage]:
    """Archives give a name in full the first time, perhaps with a job in brackets, and part of it from then on."""
    counts = Counter(each.speaker for each in speech if each.speaker)
    full, by_part = {}, dict[str, str]()
    for name, count in counts.items():
        if name in by_part and not has_role(name, words):
            full[name] = by_part[name]
        elif count <= 2 and " " in name and not name[-1].isdigit():
            by_part |= dict.fromkeys([*name.split(), name.partition(" (")[0]], name)
    return [
        each._replace(speaker=full[each.speaker]) if each.speaker in full else each
        for each in speech
    ]


def _by_turn(speech: list[Passage], words: Language) -> list[list[Passage]]:
    turns: list[list[Passage]] = []
    for each in speech:
        if turns and _same_turn(turns[-1], each, words):
            turns[-1].append(each)
        else:
            turns.append([each])
    return turns


def _same_turn(lines: list[Passage], new: Passage, words: Language) -> bool:
    if new.speaker != lines[0].speaker or new.address[:1] != lines[0].address[:1]:
        return False
    if not is_unknown(new.speaker, words):
        return True
    if new.text.startswith((">>", "- ")) or (
        len(lines) >= _LONG_RUN and words.opens_question(new.text)
    ):
        return False
    return not words.is_finished(lines[-1].text) and len(lines) < 20 * _LONG_RUN


def _starts(lines: list[Passage]) -> tuple[tuple[int, Location], ...]:
    offsets = accumulate((len(line.text) + len(gap_after(line.text)) for line in lines), initial=0)
    return tuple(zip(offsets, (line.location for line in lines), strict=False))


def _asks_back(text: str, words: Language) -> bool:
    return "?" in text and any(
        words.asks_you(text[start:end]) for start, end in words.sentences(text)
    )


def _spoken(
    turn: Passage, role: TurnRole, words: Language, *, is_labelled: bool
) -> Iterator[Passage]:
    """What is linted of a turn: all of the interviewer's, and only the questions of a doubtful one."""
    if role == "interviewer":
        yield turn
    elif role == "interviewee" and is_labelled:
        yield turn._replace(skip=f"said by {turn.speaker}, not the interviewer")
    elif role == "interviewee":
        yield turn._replace(
            skip="an answer",
            sure=not _asks_back(turn.text, words) and sounds_like_answer(turn.text, words),
        )
    else:
        text = turn.text.slice(
            len(turn.text) - len(turn.text.removeprefix(">> ").removeprefix("- "))
        )
        every, asking = (
            [text.slice(*span) for span in words.sentences(text)],
            set(questions_in(text, words)),
        )
        # With nobody to say who spoke, "It is a mess, right?" may be the interviewer's.
        asking |= {
            each for each in every if each.endswith("?") and not words.you_know.search(each[-10:])
        }
        if questions := [each for each in every if each in asking]:
            yield turn._replace(text=joined(questions, " "))
        if rest := [each for each in every if each not in asking]:
            why = "no question, in a turn whose speaker is in doubt"
            yield turn._replace(text=joined(rest, " "), skip=why, sure=True)


def notices(transcript: Transcript | None, layout: Layout, wanted: Sequence[str]) -> Iterator[str]:
    if wanted and layout != "labels":
        yield "no speakers were found here, so --interviewer has no effect"
    if not transcript:
        return
    if layout != "labels":
        yield "read as questions and answers with no labels, so the answers are not linted; --as lines lints every line"
        return
    speakers = dict.fromkeys(turn.speaker for turn in transcript.turns if turn.speaker)
    if wanted and not any(answers_to(speaker, name) for speaker in speakers for name in wanted):
        yield f"nobody here is called {' or '.join(wanted)}; the speakers are {', '.join(speakers) or 'not named'}"
    hint = "" if wanted or not speakers else "; --interviewer NAME corrects it"
    if transcript.interviewers and transcript.why != BY_LABEL:
        yield f"took {' and '.join(transcript.interviewers)} as the interviewer ({transcript.why}){hint}"
    if doubtful := sum(turn.role == "unknown" for turn in transcript.turns):
        yield (
            f"could not tell whether the interviewer speaks in {doubtful} of {len(transcript.turns)} turns, "
            f"so the questions in them are linted{'' if transcript.interviewers else hint}"
        )
