"""The protocol's messages. All that they say comes from analysis.py."""

import asyncio
import logging
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from mom_cli.console.terminal import say
from mom_cli.lsp.analysis import Analysis, fresh_run
from mom_core import Run

_SETTINGS_FILES = ("mom.toml", "pyproject.toml", "mom-keep.toml")
_LOCAL_PACKS = ".sprint/linter-overrides/*.toml"
_POLL_SECONDS = 1
_SECONDS_OF_A_PAUSE = 0.1
_LONGEST_ERROR = 200
# A buffer that is not saved yet has no suffix, so its language says how to read it.
_SUFFIX_OF_LANGUAGE = {
    "markdown": ".md",
    "yaml": ".yaml",
    "json": ".json",
    "html": ".html",
    "python": ".py",
    "csv": ".csv",
}


class _FileStamp(NamedTuple):
    """Enough about a file to tell that it has changed."""

    path: Path
    modified: int
    size: int


class _CachedRun(NamedTuple):
    run: Run
    settings: list[_FileStamp]
    """The files of settings, as they were when the run was made."""


class _Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__(
            "mom", version("mom-cli"), text_document_sync_kind=types.TextDocumentSyncKind.Full
        )
        self.every_file = False
        self.was_shut_down = False
        self.exit_code = 0
        self._due: dict[str, asyncio.TimerHandle] = {}
        self.analyses: dict[str, Analysis] = {}
        # The task is held here because asyncio keeps only a weak reference to it.
        self.watching: asyncio.Task[None] | None = None
        self._run_of_folder: dict[Path, _CachedRun] = {}
        self._last_run_of_uri: dict[str, Run] = {}

    def check(self, uri: str) -> None:
        """Lints an open document, and sends its diagnostics to the editor."""
        self.cancel_check(uri)
        document = self.workspace.get_text_document(uri)
        path = document.path
        if not Path(path).suffix:
            path += _SUFFIX_OF_LANGUAGE.get(document.language_id or "", "")
        run = self._run_for(path)
        self._last_run_of_uri[uri] = run
        analysis = Analysis(
            run, path, document.source, document.position_codec, every_file=self.every_file
        )
        self.analyses[uri] = analysis
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, analysis.diagnostics, document.version)
        )

    def check_after_a_pause(self, uri: str) -> None:
        """Of many quick edits, only the last is linted."""
        self.cancel_check(uri)
        self._due[uri] = asyncio.get_running_loop().call_later(_SECONDS_OF_A_PAUSE, self.check, uri)

    def cancel_check(self, uri: str) -> None:
        if uri in self._due:
            self._due.pop(uri).cancel()

    def analysis_of(self, uri: str) -> Analysis | None:
        """That of the text as it is now. A fix for an older one would land elsewhere."""
        if uri in self._due:
            self.check(uri)
        return self.analyses.get(uri)

    def follow_settings(self) -> None:
        """Checks again each open document whose settings have changed."""
        for uri in list(self.analyses):
            document = self.workspace.get_text_document(uri)
            if self._run_for(document.path) is not self._last_run_of_uri[uri]:
                self.check(uri)

    async def watch(self) -> None:
        """Polls the settings, because not every editor can watch files for a server."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self.follow_settings()

    def _run_for(self, path: str) -> Run:
        """The run of a document's folder. It is reused until settings in or above that change."""
        folder = Path(path).absolute().parent
        settings = _stamp_settings(folder)
        cached = self._run_of_folder.get(folder)
        if cached is None or cached.settings != settings:
            cached = _CachedRun(fresh_run(), settings)
            self._run_of_folder[folder] = cached
        return cached.run


def _stamp_settings(start: Path) -> list[_FileStamp]:
    """A stamp for each file of settings in a folder, or in any folder above it."""
    stamps = []
    for folder in (start, *start.parents):
        files = [folder / name for name in _SETTINGS_FILES]
        files += sorted(folder.glob(_LOCAL_PACKS))
        for file in files:
            with suppress(OSError):
                status = file.stat()
                stamps.append(_FileStamp(file, status.st_mtime_ns, status.st_size))
    return stamps


class _OneLine(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        cause = f" ({type(error).__name__})" if error else ""
        first_line, _, _ = record.getMessage().partition("\n")
        say(f"error: {first_line[:_LONGEST_ERROR]}{cause}")


server = _Server()


def serve() -> int:
    """Runs until the editor says to exit, and returns the exit code."""
    logging.basicConfig(level=logging.ERROR, handlers=[_OneLine()])
    server.start_io()
    return server.exit_code


@server.feature(types.SHUTDOWN)
def _shut_down(_: None) -> None:
    server.was_shut_down = True


@server.feature(types.EXIT)
def _exit(_: None) -> None:
    server.exit_code = 0 if server.was_shut_down else 1


@server.feature(types.INITIALIZE)
def _initialize(params: types.InitializeParams) -> None:
    options = params.initialization_options
    server.every_file = isinstance(options, dict) and options.get("everyFile") is True


@server.feature(types.INITIALIZED)
def _initialized(params: types.InitializedParams) -> None:
    server.watching = asyncio.ensure_future(server.watch())


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: types.DidOpenTextDocumentParams) -> None:
    server.check(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidChangeTextDocumentParams) -> None:
    server.check_after_a_pause(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _settings_changed(params: types.DidChangeWatchedFilesParams) -> None:
    server.follow_settings()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.cancel_check(uri)
    server.analyses.pop(uri, None)
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    analysis = server.analysis_of(params.text_document.uri)
    return analysis.hover(params.position) if analysis else None


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    uri = params.text_document.uri
    analysis = server.analysis_of(uri)
    if analysis is None:
        return []
    actions = []
    for fix in analysis.fixes(params.range):
        edit = types.WorkspaceEdit({uri: [fix.edit]})
        actions.append(types.CodeAction(fix.title, types.CodeActionKind.QuickFix, edit=edit))
    return actions
