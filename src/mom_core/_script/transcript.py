"""Makes a transcript of the speech, and says which parts of it are linted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from mom_core._model.blocks import Location
from mom_core._model.document import Layout, Speech
from mom_core._model.language import Language
from mom_core._model.script import Transcript, Turn, TurnRole
from mom_core._model.text import MappedText, joined
from mom_core._script import turns
from mom_core._script.layouts import Candidate
from mom_core._script.passages import ANSWER, Passage, gap_after, merged
from mom_core._script.sounds import sounds_like_answer
from mom_core._script.speakers import UNKNOWN, Roles, answers_to, questions_in, roles
from mom_core._script.unlabelled import ASKER

_WHY: dict[Layout, str] = {
    "turns": "by who asks, as there are no labels",
    "guessed": "a guess from each sentence's words, as there are no labels",
    "notes": "these are notes, so only their questions are the interviewer's",
}
_ANSWERS_ARE_NOT_LINTED = (
    "read as questions and answers with no labels, so the answers are not linted; "
    "--as lines lints every line"
)
_HOW_TO_CORRECT = "; --interviewer NAME corrects it"
_ROOM_FOR_YOU_KNOW = 10


def read(
    speech: list[Passage], found: Candidate, wanted: Sequence[str], language: Language
) -> tuple[Transcript, list[Speech], list[Passage]]:
    """The transcript, the speech of each turn, and the parts that are linted or skipped.

    The address of each part is the index of its turn.
    """
    # A file of nothing but marks keeps them, because a transcript needs a turn.
    speech = turns.without_marks(speech) or speech
    speech = turns.under_one_name(speech, language)
    reader = _Reader(wanted, language)
    for session, lines in groupby(speech, lambda line: line.session):
        reader.read_session(list(lines), found.layouts_of_parts.get(session, found.layout))
    return reader.transcript(), reader.speech, reader.parts


class _Reader:
    """Collects the turns of a file. Each session in it has interviewers of its own."""

    def __init__(self, wanted: Sequence[str], language: Language) -> None:
        self._wanted = wanted
        self._language = language
        self._turns: list[Turn] = []
        self._roles: list[Roles] = []
        self.speech: list[Speech] = []
        self.parts: list[Passage] = []

    def transcript(self) -> Transcript:
        interviewers: list[str] = []
        for session in self._roles:
            interviewers += session.interviewers
        first = self._roles[0]
        distinct = tuple(dict.fromkeys(interviewers))
        return Transcript(tuple(self._turns), distinct, first.why, first.is_guess)

    def read_session(self, speech: list[Passage], layout: Layout) -> None:
        grouped = turns.by_speaker(speech, self._language)
        if layout != "notes":
            grouped = turns.across_murmurs(grouped, self._language)
        numbered = enumerate(grouped, start=len(self._turns))
        whole_turns = [merged(lines, address=(index,)) for index, lines in numbered]
        who = self._who_asks(whole_turns, layout)
        self._roles.append(who)

        answers = Counter(turn.speaker for turn in whole_turns if not turn.text.endswith("?"))
        for turn, lines in zip(whole_turns, grouped, strict=True):
            role = _role_of(turn.speaker, who)
            speaker = None if turn.speaker is None else str(turn.speaker)
            self._turns.append(Turn(str(turn.text), turn.location, speaker, role))
            self.speech.append(Speech(turn.text, _starts(lines), turn.session, layout))
            if role == "interviewer":
                self.parts.append(turn)
            elif role == "interviewee":
                self.parts.append(self._skipped_answer(turn, who, answers[turn.speaker], layout))
            else:
                self.parts += _only_questions(turn, self._language)

    def _who_asks(self, whole_turns: list[Passage], layout: Layout) -> Roles:
        if layout == "labels":
            return roles(whole_turns, self._wanted, self._language)
        return Roles((ASKER,), _WHY[layout], frozenset([UNKNOWN]))

    def _skipped_answer(
        self, turn: Passage, who: Roles, answer_count: int, layout: Layout
    ) -> Passage:
        """An answer that is not `sure` gets a second look, in case it is the interviewer's."""
        language = self._language
        if layout != "labels":
            sure = not _asks_back(turn.text, language) and sounds_like_answer(turn.text, language)
            return turn._replace(skip=ANSWER, sure=sure)
        # Somebody is clearly on the other side once they have answered twice.
        is_settled = bool(self._wanted) or (bool(who.interviewers) and not who.is_guess)
        sure = answer_count > 1 and (is_settled or not _asks_back(turn.text, language))
        return turn._replace(skip=f"said by {turn.speaker}, not the interviewer", sure=sure)


def _role_of(speaker: str | None, who: Roles) -> TurnRole:
    if speaker in who.interviewers:
        return "interviewer"
    return "unknown" if speaker in who.doubtful else "interviewee"


def _starts(lines: list[Passage]) -> tuple[tuple[int, Location], ...]:
    """Where each line starts in the text of its turn, and its place in the file."""
    starts = []
    offset = 0
    for line in lines:
        starts.append((offset, line.location))
        offset += len(line.text) + len(gap_after(line.text))
    return tuple(starts)


def _asks_back(text: str, language: Language) -> bool:
    if "?" not in text:
        return False
    return any(language.asks_you(text[start:end]) for start, end in language.sentences(text))


def _only_questions(turn: Passage, language: Language) -> Iterator[Passage]:
    """Of a turn whose speaker is in doubt, the questions are linted and the rest is skipped."""
    unmarked = turn.text.removeprefix(">> ").removeprefix("- ")
    text = turn.text.slice(len(turn.text) - len(unmarked))
    real_questions = set(questions_in(text, language))
    questions: list[MappedText] = []
    statements: list[MappedText] = []
    for span in language.sentences(text):
        sentence = text.slice(*span)
        if sentence in real_questions or _may_lead(sentence, language):
            questions.append(sentence)
        else:
            statements.append(sentence)
    if questions:
        yield turn._replace(text=joined(questions, " "))
    if statements:
        why = "no question, in a turn whose speaker is in doubt"
        yield turn._replace(text=joined(statements, " "), skip=why, sure=True)


def _may_lead(sentence: str, language: Language) -> bool:
    """With nobody to say who spoke, "It is a mess, right?" may be the interviewer's."""
    return sentence.endswith("?") and not language.you_know.search(sentence[-_ROOM_FOR_YOU_KNOW:])


def notices(
    transcript: Transcript | None, layout: Layout, wanted: Sequence[str], *, with_guesses: bool
) -> Iterator[str]:
    """What the user should know about how the speakers were told apart.

    A review leaves the guesses out, because it tells them once for all of its calls.
    """
    if wanted and layout != "labels":
        yield "no speakers were found here, so --interviewer has no effect"
    if transcript and layout == "labels":
        yield from _notices_on_labels(transcript, wanted, with_guesses)
    elif transcript and with_guesses:
        yield _ANSWERS_ARE_NOT_LINTED


def guess_notice(transcript: Transcript, wanted: Sequence[str] = ()) -> str | None:
    """The one of the `notices` that names a guessed interviewer, or None if it is no guess."""
    if not transcript.is_guess:
        return None
    return _whom_it_took(transcript) + ("" if wanted else _HOW_TO_CORRECT)


def _whom_it_took(transcript: Transcript) -> str:
    return f"took {' and '.join(transcript.interviewers)} as the interviewer ({transcript.why})"


def _notices_on_labels(
    transcript: Transcript, wanted: Sequence[str], with_guesses: bool
) -> Iterator[str]:
    speakers = dict.fromkeys(turn.speaker for turn in transcript.turns if turn.speaker)
    is_wanted_here = any(answers_to(speaker, name) for speaker in speakers for name in wanted)
    if wanted and not is_wanted_here:
        listed = ", ".join(speakers) or "not named"
        yield f"nobody here is called {' or '.join(wanted)}; the speakers are {listed}"
    guess = guess_notice(transcript, wanted)
    if guess and with_guesses:
        yield guess
    elif not guess and is_wanted_here and transcript.interviewers:
        yield _whom_it_took(transcript)

    doubtful = sum(turn.role == "unknown" for turn in transcript.turns)
    if doubtful:
        naming_would_help = speakers and not wanted and not transcript.interviewers
        hint = _HOW_TO_CORRECT if naming_would_help else ""
        outcome = ", so the questions in them are linted" if with_guesses else ""
        yield (
            f"could not tell whether the interviewer speaks in {doubtful} of "
            f"{len(transcript.turns)} turns{outcome}{hint}"
        )
