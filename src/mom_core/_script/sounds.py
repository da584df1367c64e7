"""What a passage sounds like: a question, or somebody's answer."""

import re
from collections.abc import Iterable

from mom_core._model.language import Language
from mom_core._script.speakers import questions_in

# An answer may end on what somebody else asked, so a question in quotation marks must stand alone.
_ENDS_BY_ASKING = re.compile(r'\?$|(?:^|: )["“][^"“”]*\?["”]$')
_SENTENCES_IN_A_SHORT_TURN = 3


def is_question(text: str, language: Language) -> bool:
    """Whether its point is to ask. An answer may quote a question, or wonder aloud halfway."""
    asking = questions_in(text, language)
    if not asking:
        return False
    sentences = [text[start:end] for start, end in language.sentences(text)]
    if language.opens_question(sentences[0]):
        return True
    last = sentences[-1]
    if last in asking and (_ENDS_BY_ASKING.search(last) or language.opens_question(last)):
        return True
    return len(sentences) <= _SENTENCES_IN_A_SHORT_TURN and any(
        language.opens_question(sentence) and language.says_you.search(sentence)
        for sentence in asking
    )


def is_only_questions(texts: Iterable[str], language: Language) -> bool:
    return all(
        language.asks(text[start:end]) for text in texts for start, end in language.sentences(text)
    )


def sounds_like_answer(text: str, language: Language) -> bool:
    """People answer about themselves. A guide's own statements are to "you", or about "them"."""
    about_themselves = len(language.own_voice.findall(text))
    to_you = len(language.says_you.findall(language.you_know.sub("", text)))
    if about_themselves <= 2 * to_you:
        return False
    return not language.instruction.match(text) and not language.of_the_session.search(text)
