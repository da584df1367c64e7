"""Counts the things that a turn asks for, which is not the number of its question marks."""

import re

from mom_core._model.language import Language
from mom_core._model.normalise import normalise

# A mark that runs straight into more text, as in a URL's query, ends no question.
_QUESTION_MARKS = re.compile(r"[?？]+(?![\w=])")
_QUESTION_WORD = r"(?:what|which|who|when|where|why|how)"
_AUXILIARY = r"(?:do|does|did|is|are|was|were|have|has|had|can|could|will|would|should)(?:n't)?"
_SUBJECT = r"(?:you|your|i|we|they|he|she|it|that|this|there|the|any\w*)"
# After "what", any other word is more often a noun, as in "tell me what tools you use".
_VERB = r"(?:\w+ed|made|went|led|took|got|broke|brought|came|kept|(?:make|keep|stop|happen|work)s)"
_CLAUSE_BREAK = re.compile(
    rf"""
      [,;] [ ] (?: (?:and|plus|also) [ ] )*
    | [ ] and [ ] (?: (?:also|then) [ ] )? (?= (?:{_QUESTION_WORD}|{_AUXILIARY}) \b )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_WHOLE_QUESTION = re.compile(
    rf"""
      # "How many vans do you run", but not "when you are away".
      {_QUESTION_WORD} (?: [ ] (?!{_SUBJECT}\b) \w+ ){{0,4}}? [ ] {_AUXILIARY} [ ] \w
      # "Who pays" and "what changed", where the question word is the subject.
    | who (?: 's | [ ] (?!{_SUBJECT}\b) \w )
    | what (?: 's | [ ] {_VERB} \b )
      # "Did you pay", but not the tag "did you".
    | {_AUXILIARY} [ ] {_SUBJECT} [ ] \w
    | (?:tell|walk|talk) [ ] (?:me|us) [ ] \w+ [ ] \w
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SHORT_QUESTION = re.compile(
    rf"{_QUESTION_WORD}(?: (?:not|so|long|much|many|often|else|for))?\W*", re.IGNORECASE
)
_SETS_THE_SCENE = re.compile(
    r"""
    (?: (?:now|so|okay|ok|please|just|let's) ,? [ ] )*
    (?: think | remember | recall | picture | imagine | consider | cast[ ]your[ ]mind
      | (?: go | take[ ](?:me|us|yourself) ) [ ] back
    ) \b [^?？]*
    """,
    re.IGNORECASE | re.VERBOSE,
)


def count_questions(text: str, language: Language) -> int:
    sentences = [normalise(text[start:end]) for start, end in language.sentences(text)]
    counts = [
        _questions_in(sentence, language)
        for sentence in sentences
        if not _SETS_THE_SCENE.fullmatch(sentence)
    ]
    # "Think back to Monday" leads up to a question, and is one only when it stands alone.
    return sum(counts) or int(language.asks(text))


def _questions_in(sentence: str, language: Language) -> int:
    marks = len(_QUESTION_MARKS.findall(sentence))
    if not (marks or language.asks(sentence)):
        return 0
    clauses = _CLAUSE_BREAK.split(sentence)
    whole = sum(bool(_WHOLE_QUESTION.match(clause)) for clause in clauses)
    short = sum(bool(_SHORT_QUESTION.fullmatch(clause)) for clause in clauses)
    # One short tail, as in "Who did you ask, and why?", belongs to the question before it.
    parts = whole if whole == short == 1 else whole + short
    return max(marks, parts, 1)
