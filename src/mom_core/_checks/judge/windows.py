"""Cuts numbered sentences into requests that fit a small model."""

from collections.abc import Iterator, Sequence

_MOST_SENTENCES = 40
_MOST_CHARACTERS = 4_000
_LONGEST_SENTENCE = 600


def shortened(text: str, most: int = _LONGEST_SENTENCE) -> str:
    """A sentence that rambles mostly comes to its point at its start or at its end."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]} … {text[-most // 2 :]}"


def windows_of(texts: Sequence[str]) -> Iterator[range]:
    """The indexes of the texts in each window."""
    start = 0
    characters = 0
    for index, text in enumerate(texts):
        is_full = index - start == _MOST_SENTENCES or characters + len(text) > _MOST_CHARACTERS
        if is_full and index > start:
            yield range(start, index)
            start = index
            characters = 0
        characters += len(text)
    if texts:
        yield range(start, len(texts))
