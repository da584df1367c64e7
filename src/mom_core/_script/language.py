"""Tells when a text is clearly not English. It needs evidence of another language, so jargon is never refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

_ENGLISH_WORDS = (
    "the you your what how when why who which where did does do have has had would will could can is are was were it "
    "this that with for about of and or to in on at if we they tell last time use not there any much many my our i an "
    "be"
)
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
# Common words that are not also common in English.
_MARKERS = {
    (
        "Spanish",
        "es",
    ): "que qué el los las una por para con usted cómo cuánto cuál cuándo es está esta del su tu te vez fue de la",
    ("Portuguese", "pt"): "que você não uma para com como qual quanto quando foi seu sua isso em os da de vez é um",
    (
        "French",
        "fr",
    ): "vous que le les des une est pour avec votre quel quelle combien ce qui dans pas avez du de la et tu",
    ("Italian", "it"): "che il di una per con cosa quanto quando sono è hai ha della questo gli tuo la un ti volta",
    (
        "German",
        "de",
    ): "sie der das und ist wie ein eine für mit nicht haben würden ihr ihre zu wann warum du den sich es",
    ("Dutch", "nl"): "je het een wat hoe voor niet zou van dat heb heeft jij uw waarom zijn de deze hoeveel",
    (
        "Swedish, Danish or Norwegian",
        "sv da no nb",
    ): "du det och og att en är er hur vad hvad hva hvordan som för med har på skulle ville",
    ("Finnish", "fi"): "ja mitä miten kuinka että ei se kun olet oli miksi milloin paljon tämä tätä onko sinä",
    ("Polish", "pl"): "czy jak się nie na jest że co ile kiedy dlaczego za tego pan pani ten",
    ("Czech or Slovak", "cs sk"): "jak ako se sa je na že co kolik kdy proč jste byste za pro",
    ("Croatian or Serbian", "hr sr bs"): "li je da se kako što šta koliko za ste biste kada zašto na",
    ("Romanian", "ro"): "și ce cum cât este pentru cu nu să ați ai când de la un această",
    ("Hungarian", "hu"): "az és hogy egy nem mi mit hogyan mennyit mikor miért ez ezt volt",
    ("Turkish", "tr"): "bir bu ve ne için nasıl mi mı mu misiniz mısınız kadar ile neden en siz",
    (
        "Indonesian or Malay",
        "id ms",
    ): "anda yang apa apakah dan untuk ini itu dengan bagaimana berapa tidak di akan kamu saya",
    (
        "Tagalog",
        "tl fil ceb",
    ): "ang ng mga sa mo ka ba na ano paano kung ay po ito iyong ninyo niyo bakit para mong kayo nimo unsa",
    ("Vietnamese", "vi"): "bạn có không của là và này cho như thế nào bao nhiêu gì một được khi",
    ("Swahili", "sw"): "na ya wa kwa ni je gani nini hii kama za mara wewe yako vipi",
    ("Hindi", "hi ur"): "aap kya hai hain kaise ke ki ka ko mein nahi aapne kitna yeh liye",
}
_SCRIPTS = {
    "HANGUL": ("Korean", "ko"),
    "HIRAGANA": ("Japanese", "ja"),
    "KATAKANA": ("Japanese", "ja"),
    "CJK": ("Chinese or Japanese", "zh ja"),
    "CYRILLIC": ("a language in Cyrillic script", "ru uk bg sr mk be kk"),
    "ARABIC": ("a language in Arabic script", "ar fa ur"),
    "DEVANAGARI": ("a language in Devanagari script", "hi mr ne"),
    "GREEK": ("Greek", "el"),
    "HEBREW": ("Hebrew", "he"),
    "THAI": ("Thai", "th"),
    "BENGALI": ("Bengali", "bn"),
    "TAMIL": ("Tamil", "ta"),
}
_OTHER = ("another language", "")
_WORD = re.compile(r"[^\W\d_]+")
SAMPLE = 12_000


def unsupported(text: str, declared: Collection[str]) -> str | None:
    """Why the text cannot be checked, or None. `declared` holds the language codes of the active packs."""
    if not (found := _language(text[:SAMPLE])):
        return None
    name, codes = found[0], set(found[1].split())
    offered = {code.lower().split("-")[0] for code in declared} - {"en"}
    if offered & codes or (offered and not codes):
        return None
    return f"not checked: this looks like {name}, and the rules are for English"


def _language(text: str) -> tuple[str, str] | None:
    words = _WORD.findall(text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).lower())
    english = sum(map(_ENGLISH.__contains__, words))
    if not words or english >= 0.3 * len(words):
        return None
    letters = "".join(words)
    scripts = Counter(unicodedata.name(letter, "LATIN").split()[0] for letter in letters if letter > "\u036f")
    del scripts["LATIN"]
    # One Chinese or Korean letter says about as much as two or three Latin ones.
    if scripts.total() > 0.35 * len(letters) and english < 0.15 * len(words):
        return _SCRIPTS.get(scripts.most_common(1)[0][0], _OTHER)
    counts = Counter(words)
    hits = {
        language: [counts[word] for word in markers.split() if word in counts] for language, markers in _MARKERS.items()
    }
    best = max(hits, key=lambda language: sum(hits[language]))
    accented = sum(not word.isascii() for word in words)
    enough = len(hits[best]) >= (3 if english or not accented else 2) or (text.startswith("¿") and not english)
    if enough and sum(hits[best]) >= 0.12 * len(words) and sum(hits[best]) > 1.5 * english:
        return best
    unlike_english = accented > 0.15 * len(words) or sum(word[-1] in "aiou" for word in words) > 0.45 * len(words)
    return _OTHER if len(words) >= 20 and english < 0.06 * len(words) and unlike_english else None
