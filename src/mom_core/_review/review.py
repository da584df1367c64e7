"""Puts one transcript's findings, signals and figures together."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import attrs

from mom_core._base.errors import MomError
from mom_core._engine.rule_set import RuleSet
from mom_core._model.blocks import place_of
from mom_core._model.document import Reading, Speech
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult
from mom_core._model.script import Script, Transcript, Turn
from mom_core._review.signals import Listener, Signal
from mom_core._rules.rule import ASKS_FOR_COMMITMENT, ASKS_FOR_SPECIFICS

_MOST_DOUBTFUL = 0.1


@attrs.frozen
class Exchange:
    """A flagged question, and the answer that it produced. `turn` and `answers` index the review's turns."""

    turn: int
    result: LintResult
    answers: tuple[int, ...]

    @property
    def discounted(self) -> bool:
        """False if every finding was softened, as for a request to record or a real ask."""
        return any(each.severity == "error" or not each.reason for each in self.result.violations)


@attrs.frozen
class Review:
    path: str
    turns: tuple[Turn, ...]
    interviewers: tuple[str, ...]
    why: str
    questions: int
    """How many of the interviewer's turns ask something or were flagged."""
    talk_share: float | None
    withheld: str | None
    """Why the share and the monologue are not given."""
    longest_monologue: int | None
    """In words. `monologue_turn` is where it starts."""
    monologue_turn: int | None
    flagged: tuple[Exchange, ...]
    signals: tuple[Signal, ...]
    missed_follow_ups: tuple[Signal, ...]
    commitment_ask: int | None
    """The first turn that asks for time, an introduction or money."""
    kept: tuple[Exchange, ...] = ()
    """The questions with a finding that was kept."""
    part: int | None = None
    """Which interview this is, from 1, in a file of several."""


def transcript_of(script: Script) -> Transcript:
    if not script.transcript or not any(turn.speaker for turn in script.transcript.turns):
        raise MomError(
            "no speakers were found, so this cannot be reviewed; export the transcript with speaker names, "
            "or start each turn with a label such as 'Interviewer:'. For a script, use `mom lint`"
        )
    return script.transcript


def reviews(file: FileReport, reading: Reading, rules: RuleSet) -> list[Review]:
    """One for each session in the file."""
    transcript = transcript_of(file.script)
    sessions = [list(run) for _, run in groupby(enumerate(reading.speech), lambda pair: pair[1].session)]
    if len(sessions) == 1:
        return [review(file, reading, rules)]
    found = []
    for part, session in enumerate(sessions, 1):
        turns = tuple(transcript.turns[at] for at, _ in session)
        names = tuple(dict.fromkeys(turn.speaker for turn in turns if turn.speaker and turn.role == "interviewer"))
        script = attrs.evolve(file.script, transcript=Transcript(turns, names, transcript.why))
        its = attrs.evolve(reading, speech=[speech for _, speech in session])
        found.append(attrs.evolve(review(attrs.evolve(file, script=script), its, rules), part=part))
    return found


def review(file: FileReport, reading: Reading, rules: RuleSet) -> Review:
    speech = reading.speech
    listener, asks = Listener(rules), rules.language.asks
    if not rules.signals:
        raise MomError("no pack with answer signals is on, so nothing can be reviewed; see `mom packs`")
    transcript = transcript_of(file.script)
    turns = transcript.turns
    results = {at: file.results[each.question] for at, each in enumerate(speech) if each.question is not None}
    # "Mm-hmm" neither ends an answer nor counts as the follow-up to it.
    prompts = [
        at
        for at, result in results.items()
        if result.violations or result.kept or asks(result.question) or len(result.question.split()) > 5
    ]
    exchanges: list[Exchange] = []
    signals, missed = [], []
    for prompt, following in zip([-1, *prompts], [*prompts, len(turns)], strict=True):
        answers = tuple(at for at in range(prompt + 1, following) if turns[at].role != "interviewer")
        exchanges += [Exchange(prompt, results[prompt], answers)] if prompt >= 0 else []
        discounted = prompt >= 0 and exchanges[-1].discounted
        heard = [signal for at in answers for signal in _heard(speech[at], at, listener, discounted=discounted)]
        signals += heard
        fluff = [signal for signal in heard if signal.kind == "fluff"]
        if fluff and (
            following == len(turns) or ASKS_FOR_SPECIFICS not in listener.categories(results[following].question)
        ):
            missed.append(fluff[0])
    withheld = "these are notes, not every word" if reading.layout == "notes" else _why_unreliable(transcript)
    share, words, start = (None, None, None) if withheld else _talking(turns)
    return Review(
        path=file.path,
        turns=turns,
        interviewers=transcript.interviewers,
        why=transcript.why,
        questions=sum(bool(results[at].violations) or asks(results[at].question) for at in prompts),
        talk_share=share,
        withheld=withheld,
        longest_monologue=words,
        monologue_turn=start,
        flagged=tuple(each for each in exchanges if each.result.violations),
        kept=tuple(each for each in exchanges if each.result.kept),
        signals=tuple(signals),
        missed_follow_ups=tuple(missed),
        commitment_ask=next(
            (at for at in prompts if ASKS_FOR_COMMITMENT in listener.categories(results[at].question)), None
        ),
    )


def _heard(speech: Speech, at: int, listener: Listener, *, discounted: bool) -> Iterator[Signal]:
    offsets = [offset for offset, _ in speech.starts]
    for signal in listener.signals(speech.text):
        place = place_of(speech.text.slice(*signal.span), speech.starts[bisect(offsets, signal.span[0]) - 1][1])
        yield attrs.evolve(signal, location=place, turn=at, discounted=discounted)


def _words_by_role(turns: Sequence[Turn]) -> Counter[str]:
    words = Counter[str]()
    for turn in turns:
        words[turn.role] += len(turn.text.split())
    return words


def _why_unreliable(transcript: Transcript) -> str | None:
    words = _words_by_role(transcript.turns)
    if not transcript.interviewers:
        return "the labels do not show who the interviewer is"
    if words["unknown"] > _MOST_DOUBTFUL * words.total():
        return f"{words['unknown'] / words.total():.0%} of the words have no sure speaker"
    return None if words["interviewee"] else "every turn is labelled as the interviewer's"


def _talking(turns: Sequence[Turn]) -> tuple[float, int, int]:
    """The interviewer's share of the words, and the length and the start of their longest run."""
    words, runs = _words_by_role(turns), []
    for role, run in groupby(enumerate(turns), lambda pair: pair[1].role):
        if role == "interviewer":
            pairs = list(run)
            runs.append((sum(len(turn.text.split()) for _, turn in pairs), pairs[0][0]))
    return round(words["interviewer"] / words.total(), 4), *max(runs, key=lambda each: each[0])
