"""The command line of `mom interview`."""

import argparse
from typing import get_args

from mom_interview.phrases import LANGUAGES
from mom_interview.plan import ExportForm

PLAN_HELP = (
    "project, brainstorm, requirements, a plan's YAML file, or any script that mom lint reads"
)
_EXAMPLES = """examples:
  mom interview run guide.docx
  mom interview run project --task "a script that renames photos"
  mom interview start requirements --state s.json --intent feature
  mom interview answer --state s.json "Only for admins"
  mom interview export --state s.json --as summary"""


def parse(arguments: list[str]) -> argparse.Namespace:
    if not arguments:
        arguments = ["--help"]
    elif arguments[0] == "answer" and "--" not in arguments:
        arguments = _with_dashed_answers_protected(arguments)
    return _parser().parse_args(arguments)


def _with_dashed_answers_protected(arguments: list[str]) -> list[str]:
    """Moves an answer such as "-20%" behind "--", so that argparse does not take it for a flag."""
    dashed_answers = [argument for argument in arguments if _is_dashed_answer(argument)]
    if not dashed_answers:
        return arguments
    others = [argument for argument in arguments if not _is_dashed_answer(argument)]
    return [*others, "--", *dashed_answers]


def _is_dashed_answer(argument: str) -> bool:
    is_real_flag = argument == "-h" or argument.startswith(("--state", "--help"))
    return argument.startswith("-") and not is_real_flag


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mom interview",
        description="Conduct an interview from a plan.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    subparsers = parser.add_subparsers(dest="command", required=True)

    def subcommand(name: str, summary: str, *, needs_state: bool = True) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        subparser.add_argument(
            "--state", metavar="FILE", required=needs_state, help="where the interview is saved"
        )
        return subparser

    run = subcommand("run", "ask at the terminal, or resume", needs_state=False)
    run.add_argument("plan", metavar="PLAN", nargs="?", help=PLAN_HELP)
    _add_options_for_beginning(run)

    start = subcommand("start", "begin, and print the first question as JSON")
    start.add_argument("plan", metavar="PLAN", help=PLAN_HELP)
    _add_options_for_beginning(start)

    answer = subcommand("answer", "answer, and print the next question as JSON")
    answer.add_argument("text", metavar="TEXT")

    add = subcommand("add", "add questions or approaches of your own")
    add.add_argument("file", metavar="FILE", help="YAML or JSON; - for standard input")

    check = subcommand("check", "report something that you verified in the codebase")
    check.add_argument("text", metavar="TEXT")

    override = subcommand("override", "end the interview now, with a reason")
    override.add_argument("text", metavar="TEXT")

    export = subcommand("export", "write out the answers")
    export.add_argument("--as", dest="form", choices=get_args(ExportForm), required=True)
    export.add_argument("--phase", help="for progress, the PHASE in '### PHASE Interview'")
    return parser


def _add_options_for_beginning(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--task", default="", help="what the work is; its words suggest defaults")
    parser.add_argument("--intent", help="the size or kind of the work, where the plan has several")
    parser.add_argument(
        "--lang", choices=LANGUAGES, help="the default is Korean if the task is, else English"
    )
    parser.add_argument("--add", metavar="FILE", help="questions or approaches of your own")
