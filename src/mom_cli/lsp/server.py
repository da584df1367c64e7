"""The protocol's messages. All that they say comes from analysis.py."""

import asyncio
import os
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from mom_cli.lsp.analysis import Analysis, fresh_run
from mom_core import Run

_SETTINGS = ("mom.toml", "pyproject.toml", "mom-keep.toml", ".sprint/linter-overrides/*.toml")
_POLL_SECONDS = 1


class _Server(LanguageServer):
    every_file = False

    def __init__(self) -> None:
        super().__init__(
            "mom", version("mom-cli"), text_document_sync_kind=types.TextDocumentSyncKind.Full
        )
        self.analyses: dict[str, Analysis] = {}
        self._runs: dict[Path, tuple[object, Run]] = {}
        self._seen: dict[str, Run] = {}
        self.watching: asyncio.Task[None] | None = None

    def _run_for(self, path: str) -> Run:
        """The same one, until a file of settings above the document changes."""
        folder, stamp = Path(path).absolute().parent, []
        for each in (
            file
            for above in (folder, *folder.parents)
            for name in _SETTINGS
            for file in _files(above, name)
        ):
            with suppress(OSError):
                stamp.append((each, os.stat(each).st_mtime_ns, os.stat(each).st_size))
        if folder not in self._runs or self._runs[folder][0] != stamp:
            self._runs[folder] = stamp, fresh_run()
        return self._runs[folder][1]

    def check(self, uri: str, *, only_if_stale: bool = False) -> None:
        document = self.workspace.get_text_document(uri)
        run = self._run_for(document.path)
        if not (only_if_stale and self._seen.get(uri) is run):
            self._seen[uri] = run
            made = Analysis(
                run,
                document.path,
                document.source,
                document.position_codec,
                every_file=self.every_file,
            )
            self.analyses[uri] = made
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, made.diagnostics, document.version)
            )

    async def watch(self) -> None:
        """Not every editor can watch files for a server."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for uri in list(self.analyses):
                self.check(uri, only_if_stale=True)


def _files(folder: Path, name: str) -> list[Path]:
    return sorted(folder.glob(name)) if "*" in name else [folder / name]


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
    for uri in list(server.analyses):
        server.check(uri, only_if_stale=True)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    server.analyses.pop(params.text_document.uri, None)
    server.text_document_publish_diagnostics(
        types.PublishDiagnosticsParams(params.text_document.uri, [])
    )


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    analysis = server.analyses.get(params.text_document.uri)
    return analysis.hover(params.position) if analysis else None


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    analysis = server.analyses.get(uri := params.text_document.uri)
    return [
        types.CodeAction(
            title, types.CodeActionKind.QuickFix, edit=types.WorkspaceEdit({uri: [edit]})
        )
        for title, edit in (analysis.fixes(params.range) if analysis else ())
    ]
