"""Finds what a template left unfilled, such as {name}, {{ name }} or [FIRST NAME]."""

import re

import attrs

from mom_core._model.text import Span

# A variable starts with a letter or an underscore, and may be a path such as user.orders[0].
_VARIABLE = r"[^\W\d][\w.\[\] -]{0,80}?"
_PLACEHOLDER = re.compile(
    r"""
      # Jinja or Mustache: {{ name }}
      \{\{ \s* (?P<template> VARIABLE ) \s* \}\}

      # Python's str.format: {name}, {0} or {}, perhaps with a conversion or a format.
    | \{ \s* (?P<field> VARIABLE | \d* ) (?: ![rsa] | :[\w.,<>^%]{1,12} )? \s* \}

      # A label in square brackets. How it starts tells it from a remark such as [sic].
    | \[
      (?P<label>
        (?: [A-Z]                     # [Company]
          | (?:your|insert)[ ]        # [your product]
          | [a-z]+_                   # [job_title]
          | (?= (?:\w+[ ])? name \] ) # [first name]
        )
        [\w' -]{1,60}
      )
      \]
      (?! [(\[:] )                    # It is not the text of a Markdown link.
    """.replace("VARIABLE", _VARIABLE),
    re.VERBOSE,
)


@attrs.frozen
class Placeholder:
    span: Span
    names: tuple[str, ...]
    """The names of the bindings that may fill it, the best first."""


def placeholders_in(text: str) -> list[Placeholder]:
    return [Placeholder(match.span(), _names_for(match)) for match in _PLACEHOLDER.finditer(text)]


def _names_for(match: re.Match[str]) -> tuple[str, ...]:
    label = match["label"]
    if label:
        # A label is written for people, so [FIRST NAME] is filled from first_name too.
        return (label, label.lower().replace(" ", "_"))
    return (match["template"] or match["field"],)
