"""Generate a turn, check it, and generate again with the feedback."""

from collections.abc import Callable
from typing import Any

from mom_core import preflight

FALLBACK = "Tell me about the last time that happened."


def next_turn(
    generate: Callable[[str | None], str], context: dict[str, Any], tries: int = 3
) -> str:
    feedback = None
    for _ in range(tries):
        text = generate(feedback)
        verdict = preflight(text, context)
        if verdict.corrections:
            verdict = preflight(text, context, apply=[each["id"] for each in verdict.corrections])
            text = verdict.text or text
        print(f"{verdict.state:6} {text}")
        if verdict.state == "ALLOW":
            return text
        if verdict.state in ("ERROR", "UNAVAILABLE"):
            break
        feedback = verdict.feedback
    return FALLBACK


if __name__ == "__main__":
    # Three fixed drafts stand in for your model, which would be given the feedback.
    drafts = iter(
        ["Have you tried Ledgerly?", "Would you automate {task}?", "When did you last do {task}?"]
    )
    next_turn(
        lambda feedback: next(drafts),
        {"forbidden": ["Ledgerly"], "bindings": {"task": "the payroll"}},
    )
