"""Sizes past which input is refused. docs/command.md lists them for users."""

MB = 1_000_000
FILE_BYTES = 50 * MB
UNPACKED_BYTES = 200 * MB
QUESTION_CHARACTERS = 100_000
NESTING = 100
PATTERN_SECONDS = 1.0
