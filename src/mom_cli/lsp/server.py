"""The protocol's messages. All that they say comes from analysis.py."""

import asyncio
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from mom_cli.lsp.analysis import Analysis, fresh_run
from mom_core import Run

_SETTINGS_FILES = ("mom.toml", "pyproject.toml", "mom-keep.toml")
_LOCAL_PACKS = ".sprint/linter-overrides/*.toml"
_POLL_SECONDS = 1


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
        self.analyses: dict[str, Analysis] = {}
        # The task is held here because asyncio keeps only a weak reference to it.
        self.watching: asyncio.Task[None] | None = None
        self._run_of_folder: dict[Path, _CachedRun] = {}
        self._last_run_of_uri: dict[str, Run] = {}

    def check(self, uri: str) -> None:
        """Lints an open document, and sends its diagnostics to the editor."""
        document = self.workspace.get_text_document(uri)
        run = self._run_for(document.path)
        self._last_run_of_uri[uri] = run
        analysis = Analysis(
            run, document.path, document.source, document.position_codec, every_file=self.every_file
        )
        self.analyses[uri] = analysis
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, analysis.diagnostics, document.version)
        )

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


server = _Server()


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
    server.check(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _settings_changed(params: types.DidChangeWatchedFilesParams) -> None:
    server.follow_settings()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.analyses.pop(uri, None)
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    analysis = server.analyses.get(params.text_document.uri)
    return analysis.hover(params.position) if analysis else None


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    uri = params.text_document.uri
    analysis = server.analyses.get(uri)
    if analysis is None:
        return []
    actions = []
    for fix in analysis.fixes(params.range):
        edit = types.WorkspaceEdit({uri: [fix.edit]})
        actions.append(types.CodeAction(fix.title, types.CodeActionKind.QuickFix, edit=edit))
    return actions
