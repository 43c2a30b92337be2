"""The protocol: each message, and the function that answers it."""

import argparse
import asyncio
import gc
import sys
import threading
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from blitzc.diagnostics import BuildError
from blitzc.front_end import RECURSION_LIMIT
from blitzc.lsp import colours, descriptions, fixes, layout, navigation, outline, renaming
from blitzc.lsp.clients import OLDER_COMPLETIONS, OLDER_SYMBOLS, Protocol
from blitzc.lsp.completion import complete
from blitzc.lsp.documents import Document, Units
from blitzc.lsp.programs import Programs
from blitzc.lsp.scheduling import Scheduler, Shown
from blitzc.lsp.signatures import signature_help
from blitzc.lsp.snapshots import File, Snapshot
from blitzc.lsp.unfinished import UnfinishedLine
from blitzc.project import FILE

T = TypeVar("T")

STACK_SIZE = 64 << 20
SWITCH_INTERVAL = 0.001  # seconds for which an analysis may keep the server from answering
WATCHED = ("**/*.[bB][bB]", "**/*.decls", f"**/{FILE}")
NOT_SOURCES = (".decls", ".toml")


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, arguments: argparse.Namespace) -> None:
        # Editors send whole texts, since pygls would apply a change as if a form feed ended a line.
        super().__init__(
            "blitzc", version("blitzc"), lsp.TextDocumentSyncKind.Full, protocol_cls=Protocol
        )
        self.scheduler = Scheduler(Programs(arguments, Units(), {}, {}, {}), self.publish)
        self.published: dict[str, tuple[int | None, list[lsp.Diagnostic]]] = {}

    def publish(self, programs: Programs, shown: Shown) -> None:
        """Each version of an open file gets an answer; other files only if they have changed."""
        versions = {document.uri: document.version for document in programs.documents.values()}
        # These go first, since the editor may take another spelling of a URI for the same file.
        gone = [uri for uri in self.published if uri not in versions and uri not in shown]
        for uri in dict.fromkeys([*gone, *versions, *shown]):
            state = versions.get(uri), shown.get(uri, [])
            if state != self.published.get(uri, (None, [])):
                self.published[uri] = state
                self.text_document_publish_diagnostics(
                    lsp.PublishDiagnosticsParams(uri, state[1], state[0])
                )

    def take(self, uri: str, text: str, version: int) -> None:
        if (path := path_of(uri)).suffix.lower() not in NOT_SOURCES:
            self.scheduler.documents[path] = Document(uri, path, text, version)
            self.scheduler.edited()

    async def about_file(self, uri: str, query: Callable[[Snapshot, File], T]) -> T | None:
        """Answer from an analysis of the present text."""
        found = (await self.scheduler.current()).find(path_of(uri))
        try:
            return await asyncio.to_thread(query, *found) if found else None
        except renaming.RefusalError as refusal:
            raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed.value) from None

    async def about_place(self, params: Any, query: Callable[[Snapshot, File, int], T]) -> T | None:
        return await self.about_file(
            params.text_document.uri,
            lambda snapshot, file: query(snapshot, file, file.offset_at(params.position)),
        )

    async def about_range(
        self, params: Any, query: Callable[[Snapshot, File, int, int], T]
    ) -> T | None:
        start, end = params.range.start, params.range.end
        return await self.about_file(
            params.text_document.uri,
            lambda snapshot, file: query(
                snapshot, file, file.offset_at(start), file.offset_at(end)
            ),
        )

    async def formatting(self, uri: str, chosen: lsp.Range | None) -> list[lsp.TextEdit] | None:
        """It needs no analysis, and so waits for none."""
        documents = dict(self.scheduler.documents)
        programs = self.scheduler.programs._replace(documents=documents)
        if document := documents.get(path_of(uri)):
            return await asyncio.to_thread(layout.edits, programs, document, chosen)
        return None

    async def unfinished_line(self, uri: str, cursor: lsp.Position) -> UnfinishedLine | None:
        """Only a file that has never been analysed has to wait for that."""
        path, scheduler = path_of(uri), self.scheduler
        found = scheduler.programs.find(path) or (await scheduler.current()).find(path)
        document = scheduler.documents.get(path)
        return UnfinishedLine(*found, document, cursor) if found and document else None


def path_of(uri: str) -> Path:
    """Text that has no file yet gets a name in the current folder."""
    return Path(to_fs_path(uri) or quote(uri, safe="")).resolve()


def add_documents(server: Server) -> None:
    @server.feature(lsp.INITIALIZE)
    def initialize(_: lsp.InitializeParams) -> None:
        encoding = server.workspace.position_encoding or ""
        units = Units.named(getattr(encoding, "value", encoding))
        server.scheduler.programs = server.scheduler.programs._replace(units=units)

    @server.feature(lsp.INITIALIZED)
    def initialized(_: lsp.InitializedParams) -> None:
        if server.protocol.client_has("workspace.did_change_watched_files.dynamic_registration"):
            options = lsp.DidChangeWatchedFilesRegistrationOptions(
                [lsp.FileSystemWatcher(pattern) for pattern in WATCHED]
            )
            registration = lsp.Registration(
                "sources", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options
            )
            server.client_register_capability(lsp.RegistrationParams([registration]))

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        server.take(item.uri, item.text, item.version)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes[-1:]:
            server.take(params.text_document.uri, change.text, params.text_document.version)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        server.scheduler.documents.pop(path_of(params.text_document.uri), None)
        server.scheduler.edited()

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def saved(_: lsp.DidSaveTextDocumentParams) -> None:
        server.scheduler.disk_changed()

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(_: lsp.DidChangeWatchedFilesParams) -> None:
        server.scheduler.disk_changed()


def add_typing(server: Server) -> None:
    @server.feature(
        lsp.TEXT_DOCUMENT_COMPLETION,
        lsp.CompletionOptions(trigger_characters=["\\", ".", '"', "/"]),
    )
    async def completion(params: lsp.CompletionParams) -> lsp.CompletionList | None:
        line = await server.unfinished_line(params.text_document.uri, params.position)
        is_asked = not (params.context and params.context.trigger_character in ('"', "/"))
        if line and (is_asked or line.open_string is not None):
            found = complete(line, params.position, server.scheduler.programs.units)
            kinds = "text_document.completion.completion_item_kind"
            server.protocol.fit_kinds(found.items, kinds, OLDER_COMPLETIONS)
            return found
        return None

    @server.feature(
        lsp.TEXT_DOCUMENT_SIGNATURE_HELP,
        lsp.SignatureHelpOptions(trigger_characters=["(", ",", " "]),
    )
    async def signatures(params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
        line = await server.unfinished_line(params.text_document.uri, params.position)
        offsets = server.protocol.client_has(
            "text_document.signature_help.signature_information"
            ".parameter_information.label_offset_support"
        )
        units = server.scheduler.programs.units if offsets else None
        return signature_help(line, units) if line else None

    @server.feature(
        lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix])
    )
    async def code_actions(params: lsp.CodeActionParams) -> object:
        actions = await server.about_range(params, fixes.quick_fixes)
        if server.protocol.client_has("text_document.code_action.code_action_literal_support"):
            return actions
        return [each.command for each in actions or () if each.command]

    @server.command(fixes.ADD_SETTING)
    def add_setting(main: str, key: str, value: str) -> None:
        if Path(main) in server.scheduler.programs.results and key in fixes.SETTINGS:
            try:
                fixes.add_setting(Path(main), key, value)
            except (BuildError, OSError) as error:
                raise JsonRpcException(str(error), lsp.LSPErrorCodes.RequestFailed.value) from None
            server.scheduler.disk_changed()


def add_names(server: Server) -> None:
    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        formats = server.protocol.client_has("text_document.hover.content_format") or []
        return await server.about_place(
            params, partial(descriptions.hover, markdown=lsp.MarkupKind.Markdown in formats)
        )

    @server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
        return await server.about_place(params, navigation.definition)

    @server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
    async def references(params: lsp.ReferenceParams) -> list[lsp.Location] | None:
        return await server.about_place(
            params, partial(navigation.uses, with_declaration=params.context.include_declaration)
        )

    @server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    async def highlights(params: lsp.DocumentHighlightParams) -> list[lsp.DocumentHighlight] | None:
        return await server.about_place(params, navigation.highlights)

    @server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
    async def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range | None:
        return await server.about_place(params, renaming.range_to_rename)

    @server.feature(lsp.TEXT_DOCUMENT_RENAME)
    async def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
        await server.scheduler.read_disk()  # since the edits reach files that are not open
        return await server.about_place(params, partial(renaming.rename, name=params.new_name))


def add_files(server: Server) -> None:
    @server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    async def symbols(params: lsp.DocumentSymbolParams) -> object:
        nests = server.protocol.client_has(
            "text_document.document_symbol.hierarchical_document_symbol_support"
        )
        found: Any = await server.about_file(
            params.text_document.uri, outline.outline if nests else outline.flat_outline
        )
        kinds = "text_document.document_symbol.symbol_kind"
        server.protocol.fit_kinds(found or (), kinds, OLDER_SYMBOLS)
        return found

    @server.feature(lsp.WORKSPACE_SYMBOL)
    async def search(params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
        programs = await server.scheduler.current()
        found = await asyncio.to_thread(outline.search, programs.snapshots, params.query)
        server.protocol.fit_kinds(found, "workspace.symbol.symbol_kind", OLDER_SYMBOLS)
        return found

    @server.feature(lsp.TEXT_DOCUMENT_FOLDING_RANGE)
    async def folds(params: lsp.FoldingRangeParams) -> list[lsp.FoldingRange] | None:
        return await server.about_file(params.text_document.uri, outline.folds)

    @server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
    async def format_all(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
        return await server.formatting(params.text_document.uri, None)

    @server.feature(lsp.TEXT_DOCUMENT_RANGE_FORMATTING)
    async def format_some(params: lsp.DocumentRangeFormattingParams) -> list[lsp.TextEdit] | None:
        return await server.formatting(params.text_document.uri, params.range)

    @server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, colours.LEGEND)
    async def all_colours(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens | None:
        return await server.about_file(
            params.text_document.uri,
            lambda snapshot, file: colours.colours(snapshot, file, 0, len(file.text)),
        )

    @server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, colours.LEGEND)
    async def some_colours(params: lsp.SemanticTokensRangeParams) -> lsp.SemanticTokens | None:
        return await server.about_range(params, colours.colours)


def serve(arguments: argparse.Namespace) -> int:
    """Return the exit status that the protocol asks for."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.setswitchinterval(SWITCH_INTERVAL)
    threading.stack_size(STACK_SIZE)
    gc.disable()
    server = Server(arguments)
    for add in (add_documents, add_typing, add_names, add_files):
        add(server)
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # which pygls closes
        server.start_io(stdout=output)
    return 0 if server.protocol.is_shut_down else 1
