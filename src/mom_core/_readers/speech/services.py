"""The speech-to-text services: how to know the JSON of each, and where it keeps the call."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from mom_core._readers.speech import quirks
from mom_core._readers.speech.copies import Clock, Copy, Said, records_at

_RECORDS_TRIED = 5
"""The first record may be a silence, which lacks some keys."""


class Has:
    """A sign of a service: that one of the first records at a path has these keys."""

    def __init__(self, path: str, *keys: str) -> None:
        self._path = path
        self._keys = set(keys)

    def __call__(self, document: Any) -> bool:
        first_records = islice(records_at(document, self._path), _RECORDS_TRIED)
        return any(record.keys() >= self._keys for record in first_records)


class Service(NamedTuple):
    signs: Sequence[Callable[[Any], bool]]
    """Any one of them shows that a document is from this service."""
    copies: Sequence[Callable[[Any], list[Said]]]
    """Each reads one copy of the call. The best comes first."""
    writes_lists: bool = False
    """Whether a whole call may be a bare list of records."""


_MILLISECONDS = Clock(["start"], per_second=1000)
_AZURE_TICKS = Clock(["offsetInTicks", "Offset"], per_second=10_000_000)
_AZURE_MILLISECONDS = Clock(["offsetMilliseconds"], per_second=1000)
_ASSEMBLYAI_KEYS = ("text", "start", "end", "confidence")

SERVICES = {
    "Deepgram": Service(
        signs=[Has("results.channels", "alternatives"), Has("results.utterances", "transcript")],
        copies=[
            Copy("results.utterances", ["transcript"]),
            Copy("results.channels.alternatives.paragraphs.paragraphs.sentences"),
            Copy("results.channels.alternatives.words", ["punctuated_word", "word"], is_words=True),
            Copy("results.channels.alternatives", ["transcript"]),
        ],
    ),
    "AWS Transcribe": Service(
        signs=[Has("results.transcripts", "transcript")],
        copies=[
            Copy("results.audio_segments", ["transcript"]),
            Copy("results.channel_labels.channels.items.alternatives", ["content"], is_words=True),
            quirks.AWS_WORDS,
            quirks.aws_words_by_time,
            Copy("results.transcripts", ["transcript"]),
        ],
    ),
    "Google": Service(
        signs=[
            Has("results.alternatives", "transcript"),
            Has("results.alternatives.words", "word"),
        ],
        copies=[quirks.google_words, quirks.google_text],
    ),
    "AssemblyAI": Service(
        signs=[
            quirks.is_assemblyai_job,
            Has("utterances", *_ASSEMBLYAI_KEYS),
            Has("sentences", *_ASSEMBLYAI_KEYS),
            Has("paragraphs", *_ASSEMBLYAI_KEYS),
            Has("words", *_ASSEMBLYAI_KEYS),
        ],
        copies=[
            Copy("utterances", clock=_MILLISECONDS),
            Copy("sentences", clock=_MILLISECONDS),
            Copy("paragraphs", clock=_MILLISECONDS),
            Copy("words", clock=_MILLISECONDS, is_words=True),
            quirks.assemblyai_text,
        ],
    ),
    "Rev": Service(
        signs=[Has("monologues", "elements")],
        copies=[Copy("monologues.elements", ["value"], Clock(["ts", "timestamp"]), is_words=True)],
    ),
    "Azure batch": Service(
        signs=[Has("recognizedPhrases", "nBest"), Has("combinedRecognizedPhrases", "display")],
        copies=[
            Copy("recognizedPhrases.nBest", ["display", "lexical"], _AZURE_TICKS),
            Copy("combinedRecognizedPhrases", ["display", "lexical"]),
        ],
    ),
    "Azure fast": Service(
        signs=[Has("phrases", "offsetMilliseconds", "text"), Has("combinedPhrases", "text")],
        copies=[Copy("phrases", clock=_AZURE_MILLISECONDS), Copy("combinedPhrases")],
    ),
    "Azure real-time": Service(
        signs=[Has("", "RecognitionStatus", "Offset")],
        copies=[Copy("", ["DisplayText"], _AZURE_TICKS), Copy("NBest", ["Display"], _AZURE_TICKS)],
        writes_lists=True,
    ),
    "whisper.cpp": Service(
        signs=[Has("transcription", "offsets", "text")],
        copies=[quirks.whisper_cpp_segments],
    ),
    "Whisper": Service(
        signs=[quirks.is_only_segments],
        copies=[quirks.segment_texts, quirks.segment_words],
        writes_lists=True,
    ),
    "ElevenLabs": Service(
        signs=[
            Has("words", "text", "type", "start"),
            Has("transcripts.words", "text", "type", "start"),
            Has("", "text", "words", "language_probability"),
        ],
        copies=[
            Copy("words", is_words=True),
            Copy("transcripts.words", is_words=True),
            Copy("transcripts"),
            Copy(""),
        ],
    ),
    "ElevenLabs export": Service(
        signs=[
            Has("segments.words", "text", "start_time"),
            Has("segments.words", "text", "type", "start"),
        ],
        copies=[quirks.segment_words],
    ),
    # With segments, diarised or not, OpenAI's response is Whisper's. Its words have no punctuation.
    "OpenAI": Service(
        signs=[quirks.is_openai_response],
        copies=[quirks.segment_texts, Copy("")],
    ),
}


def service_of(document: Any) -> Service | None:
    """This looks at keys and plain values only, so the strings need not know their places."""
    for service in SERVICES.values():
        if not isinstance(document, dict) and not service.writes_lists:
            continue
        if any(sign(document) for sign in service.signs):
            return service
    return None
