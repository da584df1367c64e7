"""The patterns by which text is read: what asks, what is a note, who is an interviewer.

Each is declared here, with what it matches. Its words are in languages/en, under the same name.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Self, overload

from mom_core._model.definitions import Definitions, WordLists, check_list_names, language_data
from mom_core._model.text import Span

__all__ = [
    "Language",
    "LazyPattern",
    "WordLists",
    "check_list_names",
    "english",
    "language_data",
    "sentence_spans",
]

_STOPS = (".", "?", "!", ":", "…", "？")
_MAY_FOLLOW_A_STOP = "\"”’')]*_"
_ROOM_FOR_AN_ABBREVIATION = 6


class LazyPattern:
    """A pattern of a `Language`. It is compiled on first use, because most files need few."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, language: None, owner: type) -> Self: ...

    @overload
    def __get__(self, language: "Language", owner: type) -> re.Pattern[str]: ...

    def __get__(self, language: "Language | None", owner: type) -> Self | re.Pattern[str]:
        if language is None:
            return self
        pattern = language.definitions.compile(self._name)
        # The instance's own attribute hides this descriptor, so later uses do not come here.
        setattr(language, self._name, pattern)
        return pattern


class Language:
    """English, with the plain words that packs add to its lists."""

    # Sentences

    question_start = LazyPattern()
    """The first words of a question or a request: "So, how did…", "Tell me…"."""
    question_inside = LazyPattern()
    """A question mark, or the first words of a question in a later clause: ", how did you"."""
    before_sentence = LazyPattern()
    """The punctuation and the space after which a question may start."""
    request_start = LazyPattern()
    """The first words of a request, or of a task such as "List…" or "Estimate…"."""
    inversion = LazyPattern()
    """A question's word order, which needs no question mark: "would you", "does that sound"."""
    says_you = LazyPattern()
    """A word that addresses the interviewee: "you", "your"."""
    sentence_end = LazyPattern()
    """The punctuation that ends a sentence. The group `gap` is the space after it."""
    abbreviation_at_end = LazyPattern()
    """A last "e.g.", "i.e." or "vs.", whose full stop does not finish the text."""
    dangling = LazyPattern()
    """A word that no sentence ends on: "the", "because"."""
    half_a_question = LazyPattern()
    """Last words that leave a question unfinished: "how much", "could you"."""
    quotation = LazyPattern()
    """Reported speech, as in `she said "no"`. The group `quote` is the quotation."""
    turn_lead_in = LazyPattern()
    """The words that open a turn and add nothing to it: "okay so"."""

    # Good and bad examples

    bad_mark = LazyPattern()
    """A symbol for a bad example, such as a cross."""
    good_mark = LazyPattern()
    """A symbol for a good example, such as a tick."""
    bad_label = LazyPattern()
    """The label of a bad example: "Leading question:"."""
    good_label = LazyPattern()
    """The label or the tick of a good example: "Ask instead:"."""
    avoid_headings = LazyPattern()
    """A whole heading over bad examples: "Questions not to ask"."""
    marked_heading = LazyPattern()
    """A whole heading that is over bad examples if it also has a cross: "Mistakes"."""
    good_heading = LazyPattern()
    """A heading that ends the bad examples: "Better", "Core questions"."""
    avoid_sentence = LazyPattern()
    """The first words of a warning: "Never ask", "Avoid"."""
    avoid_lead_in = LazyPattern()
    """A warning that leads in to a list of bad examples: "Avoid questions like these"."""
    avoid_then_wording = LazyPattern()
    """A warning that goes on to give the bad wording: "Don't ask whether…"."""
    warning_before_quote = LazyPattern()
    """Words around a quotation that show it to be a bad example."""
    approval = LazyPattern()
    """Last words that recommend the quotation that follows: "instead, ask"."""
    verdict = LazyPattern()
    """A judgement straight after a question: "(bad question)"."""
    verdict_line = LazyPattern()
    """A line that starts by judging the question above it: "Bad question. It…"."""
    scale = LazyPattern()
    """A word that shows "bad" to be one end of a rating scale: "neutral", "excellent"."""
    branch = LazyPattern()
    """The start of a branch of the interview: "If not:", "No →"."""
    condition = LazyPattern()
    """A word that limits a warning to some cases: "unless", "yet"."""

    # Notes, and what is said aloud

    note_labels = LazyPattern()
    """What a note is called, without the colon: "Moderator note", "Goal"."""
    note_label = LazyPattern()
    """The label of a note, with its colon or dash."""
    staff_aside = LazyPattern()
    """The start of a bracket that speaks to the interviewer: "Moderator to probe"."""
    spoken_label = LazyPattern()
    """The label of words that are said aloud: "Q3:", "Probe:", "If yes, ask"."""
    instruction = LazyPattern()
    """A sentence that tells the interviewer what to do: "Ask them about their week"."""
    spoken_statement = LazyPattern()
    """A statement that is said to the interviewee, such as a greeting or a pitch."""
    they = LazyPattern()
    """The word "they"."""
    about_people = LazyPattern()
    """Words about people in general, as a research question has: "users", "do teams"."""
    to_them = LazyPattern()
    """A word that shows that one person is speaking to another: "you", "me"."""

    # Headings

    section_name = LazyPattern()
    """The name of a numbered part: "Section 2", "Part B"."""
    heading_number = LazyPattern()
    """The number in front of a heading's words."""
    team_headings = LazyPattern()
    """A whole heading over questions that the team asks itself: "Team debrief"."""
    planning_heading = LazyPattern()
    """A whole heading over a plan: "Goals". It may instead be a topic of the interview."""
    research_heading = LazyPattern()
    """A whole heading over what the team wants to find out: "Research questions"."""

    # A study's guide

    question_word = LazyPattern()
    """A word that opens an open question: "what", "how"."""
    asks_why = LazyPattern()
    """The words that ask for a reason."""
    pleasantry = LazyPattern()
    """A greeting, thanks, or a question that is only polite: "How are you?"."""
    invitation = LazyPattern()
    """A request in the form of a statement: "I'd love to hear about…"."""
    assumptions_title = LazyPattern()
    """A whole title over what the team assumes: "Key hypotheses"."""
    questions_title = LazyPattern()
    """A word in a title over what is said aloud: "Questions", "Warm-up"."""
    hypothesis_label = LazyPattern()
    """What starts a hypothesis: "H1:". The group `label` is that without its punctuation."""
    assumption_number = LazyPattern()
    """The number in front of an assumption: "A1."."""

    # Speakers

    interviewer_role = LazyPattern()
    """A label that spells out the interviewer's role: "Dana (Moderator)"."""
    participant_role = LazyPattern()
    """A label that spells out the interviewee's role: "Participant 4"."""
    interviewer_label = LazyPattern()
    """Any label that suggests the interviewer: a role, "Q", "Assistant"."""
    participant_label = LazyPattern()
    """Any label that suggests the interviewee: a role, "A", "User"."""
    sure_label = LazyPattern()
    """A label of either side that cannot be somebody's initials."""
    team_label = LazyPattern()
    """A word in a label that suggests the side that called the meeting: "Team member 2"."""
    numbered_speaker = LazyPattern()
    """A label that a transcription service gives: "Speaker 2", "SPEAKER_00", "S01"."""
    speaker_code = LazyPattern()
    """The one of those that may number a screener's questions too: "S01"."""
    listening = LazyPattern()
    """What somebody says in the middle of another's sentence: a murmur, "Yes.", "[laughs]"."""
    hosting = LazyPattern()
    """What the person who runs a call says as it opens: "Do you mind if I record?"."""
    in_person = LazyPattern()
    """A sign of speech that notes on somebody seldom have: "I", "you", "um"."""
    unknown_label = LazyPattern()
    """The label of a speaker who was not recognised: "Unknown speaker"."""
    answer_label = LazyPattern()
    """The label of an answer in notes: "Response 2:"."""
    inline_label = LazyPattern()
    """A label that may start a turn in the middle of a line: "Them: "."""
    before_inline_label = LazyPattern()
    """The space before such a label, where the line can be split."""
    not_a_speaker = LazyPattern()
    """A label that looks like a speaker's and is not: "Agenda", "Age"."""
    name_particle = LazyPattern()
    """A word of a name that has no capital: "van", "de"."""
    cover_entry = LazyPattern()
    """What a cover sheet has after a role: a name, or a code such as "P07"."""
    footer = LazyPattern()
    """The line with which a transcript ends: "Transcribed by…"."""
    murmur = LazyPattern()
    """Words that only show that somebody is listening: "Okay, got it"."""
    own_voice = LazyPattern()
    """A sign of an answer: "I", "my", "um", or "she" in notes on what was said."""
    of_the_session = LazyPattern()
    """Talk about the interview itself: "I'd like to ask", "this session"."""
    tag_question = LazyPattern()
    """A last tag that only looks for agreement: "right?"."""
    you_know = LazyPattern()
    """The filler "you know"."""

    # Interviews with no labels

    first_person = LazyPattern()
    """A word by which people speak of themselves: "I", "my"."""
    third_person = LazyPattern()
    """A word by which notes speak of the interviewee: "she", "the user"."""
    we_or_our = LazyPattern()
    """How a team speaks of itself and its idea."""
    hedge = LazyPattern()
    """Words that soften a view: "I guess", "probably"."""
    courtesy = LazyPattern()
    """A word by which an interviewer runs the call: "thanks", "record", "question"."""
    hesitation = LazyPattern()
    """A sound that only speech has: "um"."""
    acknowledgement = LazyPattern()
    """What an interviewer says on hearing an answer: "okay", "that's fair"."""
    response = LazyPattern()
    """One of those that stands by itself: "Great, so…", but not "Great idea"."""
    reply = LazyPattern()
    """What an answer opens with: "yeah", "not really", "well"."""
    connective = LazyPattern()
    """A word that goes on from the sentence before: "because"."""
    opens_a_note = LazyPattern()
    """First words that a guide's own statement does not have: "Participant likes", "I think"."""
    past_tense = LazyPattern()
    """A common verb in the past tense: "was", "said"."""
    cover_field = LazyPattern()
    """A field about the interview, and not about what was said: "Date: 3 May"."""
    person_field = LazyPattern()
    """A field that names the interviewee, in the group `value`."""
    answer_column = LazyPattern()
    """The whole name of a column of answers: "Response"."""
    interview_notes_column = LazyPattern()
    """The whole name of a column that may hold answers, or a guide's own remarks: "Notes"."""
    plan_word = LazyPattern()
    """A word in the name of a guide: "script", "template"."""
    summary_word = LazyPattern()
    """A word in the name of the team's own writing: "findings"."""
    project_file = LazyPattern()
    """The name of a file that any folder may have: "README"."""
    unpaid_price = LazyPattern()
    """It speaks of paying that has not happened: "I would pay"."""
    paying = LazyPattern()
    """It has a verb of paying."""
    many_people = LazyPattern()
    """Words about several interviewees at once: "most users", "3 of 5"."""

    # Several people in one file

    person_title = LazyPattern()
    """The start of a title over one person's part: "Interview 4", "P2", "Call with Ana"."""
    meeting = LazyPattern()
    """A word for an interview, and not for the person in it: "interview", "call"."""
    leading_name = LazyPattern()
    """A few capitalised words that open a title, in the group `name`."""
    before_a_name = LazyPattern()
    """What a heading may have before a name: "Interview:"."""
    title_date = LazyPattern()
    """A date at the start of a title, with the punctuation after it."""
    introduction = LazyPattern()
    """How a write-up brings in a person: "Next I spoke to Ana". The group `name` may be absent."""
    portrait = LazyPattern()
    """How it starts to describe one: "Ana is a". The group `name` may be any capitalised word."""
    summing_up = LazyPattern()
    """The first words of its last paragraph: "Overall"."""
    question_label = LazyPattern()
    """The label of a question that names no speaker: "Q2"."""
    honorific = LazyPattern()
    """A "Mrs" or a "Dr", with the space after it."""
    age = LazyPattern()
    """An age that follows a name: ", 34"."""
    leading_age = LazyPattern()
    """An age that opens a line: "34, baker"."""
    occupation = LazyPattern()
    """A word for what somebody is: "nurse", "parent"."""
    title_word = LazyPattern()
    """A word of a title that no name has: "notes", "background"."""
    step_title = LazyPattern()
    """The start of a title over a part of one interview: "Task 2", "Monday"."""
    closing_word = LazyPattern()
    """A word in a title over the team's own last words: "themes", "next steps"."""
    several_interviews = LazyPattern()
    """A word in a file's title that says it holds several: "interviews"."""
    one_interview = LazyPattern()
    """Words in a file's title that say it holds only one: "Interview with…"."""
    our_interviews = LazyPattern()
    """Words in a sentence that tell of several interviews: "we spoke to four"."""
    he_or_she = LazyPattern()
    """A pronoun for one other person."""
    others_title = LazyPattern()
    """A whole title over people who were not interviewed: "Action items", "Her staff"."""
    roster_column = LazyPattern()
    """The start of a column's name that a list of contacts has: "Email"."""
    list_word = LazyPattern()
    """The whole name of such a list: "contacts", "schedule"."""
    of_an_interview = LazyPattern()
    """The start of a column's name that a survey's export does not have: "Interviewer"."""
    person_label = LazyPattern()
    """The label of the field or the column that names the interviewee: "Name"."""

    # Columns and keys

    question_column = LazyPattern()
    """A word in the name of a column of questions: "probe"."""
    note_column = LazyPattern()
    """A word in the name of a column that is not asked: "rationale"."""
    topic_column = LazyPattern()
    """A whole name that may be over notes, or may be a topic of questions: "goals"."""
    example_column = LazyPattern()
    """A word in the name of a column of bad examples: "avoid"."""
    avoid_cell = LazyPattern()
    """A whole cell that marks its row as a bad example: "Don't ask"."""
    speaker_column = LazyPattern()
    """The whole name of the column or key that says who speaks."""
    sure_speaker_column = LazyPattern()
    """The start of a column's name that only a transcript has: "Speaker"."""
    respondent_detail = LazyPattern()
    """The start of a label on a cover sheet: "Name", "Date", "Participant ID"."""
    text_column = LazyPattern()
    """The whole name of the column or key that holds what is said."""
    time_column = LazyPattern()
    """The whole name of the column or key that says when."""

    # Chat logs

    machinery = LazyPattern()
    """A sender that is not part of the conversation: "system", "tool"."""
    type_key = LazyPattern()
    """A key whose value may say which side sent a message: "type"."""
    message_type = LazyPattern()
    """A value of such a key that does name a side: "human", "ai"."""
    numbered_speaker_key = LazyPattern()
    """A key whose value names a speaker even if it is a number: "speaker_id"."""
    body_key = LazyPattern()
    """A key that may hold a message's text, or wrap the key that does: "data"."""
    exchange_key = LazyPattern()
    """The key of a question or of its answer. The group `question` matches only the first."""
    session_key = LazyPattern()
    """A key that says which conversation a message is part of: "chat_id"."""

    def __init__(self, additions: Iterable[WordLists] = (), codes: Iterable[str] = ()) -> None:
        self.definitions = Definitions(additions)
        self.codes = frozenset(codes)
        """The languages that the packs say they are for, such as "es"."""

    def opens_question(self, text: str) -> bool:
        return bool(self.question_start.match(text))

    def asks(self, text: str) -> bool:
        """Whether any sentence is a question, or a request such as "Tell me about…"."""
        if text.endswith("?") and not text.endswith(" ?"):
            return True
        if self.opens_question(text):
            return True
        for before in self.before_sentence.finditer(text):
            if self.question_start.match(text, before.end()):
                return True
        return bool(self.question_inside.search(text))

    def asks_you(self, text: str) -> bool:
        """Whether it is, beyond doubt, a question put to the interviewee."""
        return text.endswith("?") and self.opens_question(text) and bool(self.says_you.search(text))

    def is_finished(self, text: str) -> bool:
        """Whether it ends as a sentence does, or with a bracket such as "[pause]"."""
        if text.endswith("]"):
            return True
        if text.endswith("."):
            return not self.abbreviation_at_end.search(text[-_ROOM_FOR_AN_ABBREVIATION:])
        return text.rstrip(_MAY_FOLLOW_A_STOP).endswith(_STOPS)

    def sentences(self, text: str) -> list[Span]:
        """Where each sentence starts and ends. The space between two belongs to neither."""
        spans = []
        start = 0
        for sentence_end in self.sentence_end.finditer(text):
            end, next_start = sentence_end.span("gap")
            spans.append((start, end))
            start = next_start
        if start < len(text):
            spans.append((start, len(text)))
        return spans


@cache
def english() -> Language:
    return Language()


def sentence_spans(text: str) -> list[Span]:
    """Where each sentence of a text starts and ends. "Dr." and "e.g." do not end one."""
    return english().sentences(text)
