"""What an interview is about, in the forms that a suggestion needs."""

import re
from functools import cache

import attrs

from mom_core._base.arguments import storable
from mom_core._base.errors import MomError
from mom_core._model.language import language_data
from mom_core._rules.speech import common_words

_WANTED = 'say what they do in a few words, such as "plan the rota"'
_MOST_WORDS = 12
_LEAD_IN = re.compile(r"(?i)(?:about )?(?:(?:how )?to |(?:they|we|you|i) )?")
_OPENS_A_CLAUSE = ("how", "why", "when", "where", "whether", "what", "who", "which", "if")
_STANDS_FOR_THE_OBJECT = ("what", "who", "which")
_THEY = ("people", "they", "we", "you", "i", "staff", "children", "men", "women")
_OPENS_A_QUESTION = ("would", "will", "could", "should", "can", "does", "did", "is", "are")
_SAID_TO_THEM = {"their": "your", "my": "your", "our": "your", "themselves": "yourself"}
_CONJUNCTIONS = ("and", "or")
_ENDS_AS_A_VERB = re.compile(r"\w{3,}(?:ize|ify|[mnlrg]ise)")
_NAMES_AN_ACTIVITY = re.compile(r"\w{2,}(?:ing|ment|tion)")
_IS_SHORT_AND_DOUBLES = re.compile(r"[^aeiou]+[aeiou][^aeiouwxy]")
_SILENT_E = re.compile(r"(?<=\w[^eoy])e$")


@attrs.frozen
class Subject:
    topic: str
    """It can follow "with": "planning the rota", or "rotas"."""
    do: str | None
    """It can follow "When did you last": "plan the rota". Not every subject has a last time."""

    @classmethod
    def of(cls, typed: str) -> "Subject":
        """It takes "plan the rota", "planning the rota", "rotas" and "how nurses plan the rota"."""
        words = _words_of(typed)
        if words[0].lower() in _OPENS_A_CLAUSE:
            words = _from_its_verb(words, typed)
        elif not _starts_with_a_verb(words):
            return cls(" ".join(words), None)
        return _of_an_activity(words)

    def fill(self, template: str) -> str | None:
        """Puts itself in for <topic> and <do>. None if it lacks the form that is needed."""
        if "<do>" in template and not self.do:
            return None
        return template.replace("<do>", self.do or "").replace("<topic>", self.topic)


def _words_of(typed: str) -> list[str]:
    """As they would be said to the interviewee, in the middle of a sentence."""
    text = " ".join(storable(typed).split()).strip("\"“”'. ")
    lead_in = _LEAD_IN.match(text)
    words = text[lead_in.end() if lead_in else 0 :].split()
    is_question = "?" in text or (words and words[0].lower() in _OPENS_A_QUESTION)
    has_words = any(map(str.isalpha, "".join(words))) and text.isprintable()
    if not has_words or is_question or len(words) > _MOST_WORDS:
        raise MomError(f"cannot use '{typed[:80]}' as the subject; {_WANTED}")
    if text.istitle():
        words = [word.lower() for word in words]
    elif words[0][1:].islower():
        words[0] = words[0].lower()
    return [_SAID_TO_THEM.get(word, word) for word in words]


def _from_its_verb(clause: list[str], typed: str) -> list[str]:
    """Of "how nurses swap shifts", that is "swap shifts"."""
    # In "what nurses buy", the verb alone would say nothing.
    if clause[0].lower() not in _STANDS_FOR_THE_OBJECT:
        for index in range(2, len(clause)):
            doer = clause[index - 1].lower()
            word = clause[index]
            is_plural = doer.endswith("s") or doer in _THEY
            agrees = _verb_of(word) == word if is_plural else word.endswith("s")
            if _verb_of(word) and agrees:
                return clause[index:]
    raise MomError(f"cannot tell what they do from '{typed[:80]}'; {_WANTED}")


def _starts_with_a_verb(words: list[str]) -> bool:
    first = words[0]
    has_an_object = len(words) > 1 and words[1] in _list("opens_object")
    verb = _verb_of(first)
    if verb is None:
        is_plural = first.endswith("s") and not first.endswith("ss")
        return has_an_object and not (is_plural or first.endswith("ing"))
    if has_an_object or verb not in _list("also_nouns"):
        return True
    # "Plan meals" is a verb phrase. "Travel planning" and "booking systems" are safer as topics.
    is_named_after_an_activity = len(words) == 2 and _NAMES_AN_ACTIVITY.fullmatch(words[1])
    return first == verb and not is_named_after_an_activity


def _of_an_activity(words: list[str]) -> Subject:
    """Verbs that are joined, as in "plan and cook meals", each change."""
    doing = list(words)
    do = list(words)
    for index, word in enumerate(words):
        if index == 0 or _is_another_verb(words, index):
            do[index] = _verb_of(word) or word
            doing[index] = word if word.endswith("ing") and word != do[index] else _ing(do[index])
    # Two activities have no one last time.
    has_another_verb = doing[1:] != do[1:]
    if do[0] in _list("ongoing") or has_another_verb:
        return Subject(" ".join(doing), None)
    trying = ["try", "to"] if do[0] in _list("outcomes") else []
    return Subject(" ".join(doing), " ".join([*trying, *do]))


def _is_another_verb(words: list[str], index: int) -> bool:
    if words[index - 1] not in _CONJUNCTIONS:
        return False
    follows_the_first_verb = index == 2
    has_an_object = index + 1 < len(words) and not words[index].endswith("s")
    return follows_the_first_verb or bool(has_an_object and _verb_of(words[index]))


def _verb_of(word: str) -> str | None:
    """The verb that a word is a form of. "Fact-checking" is known by its last part."""
    start, hyphen, last = word.rpartition("-")
    # In "in-store", the last part is a noun.
    if last in _verbs_by_form() and start not in common_words():
        return start + hyphen + _verbs_by_form()[last]
    return word if _ENDS_AS_A_VERB.fullmatch(word) else None


def _ing(verb: str) -> str:
    if verb.endswith("ie"):
        return f"{verb[:-2]}ying"
    if _IS_SHORT_AND_DOUBLES.fullmatch(verb) or verb in _list("doubling"):
        return f"{verb}{verb[-1]}ing"
    return _SILENT_E.sub("", verb) + "ing"


@cache
def _list(name: str) -> frozenset[str]:
    return frozenset(language_data("en-verbs")[name].split())


@cache
def _verbs_by_form() -> dict[str, str]:
    """It has more spellings than English does. The wrong ones do no harm, as nobody types them."""
    verbs = sorted(_list("verbs") | _list("also_nouns"))
    by_form = {}
    for verb in verbs:
        with_s = (f"{verb}s", f"{verb}es", f"{verb.removesuffix('y')}ies")
        by_form.update(dict.fromkeys((f"{verb}{verb[-1]}ing", *with_s), verb))
    by_form.update({_ing(verb): verb for verb in verbs})
    return by_form | {verb: verb for verb in verbs}
