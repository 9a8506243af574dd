"""The protocol: each message's handler, and when to build.

Everything runs on one thread. A change is built once no further message is waiting, so a burst of
keystrokes costs one build, and the completion that follows a keystroke does not wait for it.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from asm.diagnostics import Diagnostic, Failure
from console.ide.lsp import completion, hover, navigation, problems, rename
from console.ide.lsp.documents import Caret, path_of
from console.ide.lsp.workspace import Build, Workspace

_BURST_SECONDS = 0.004  # the wait for more messages before building the edited file's program
_YIELD_SECONDS = 0.002  # before checking it
_PAUSE_SECONDS = 0.4  # and before building the other open files' programs
_Handler = TypeVar("_Handler", bound=Callable[..., Any])
_FEATURES: list[tuple[str, object, Callable[..., Any]]] = []


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("koma", version("koma80"), lsp.TextDocumentSyncKind.Full)
        self.files = Workspace()
        self.documents = self.files.documents
        self.shows_pictures = False
        self._published: dict[Path, list[lsp.Diagnostic]] = {}
        self._timer: asyncio.TimerHandle | None = None
        for method, options, handler in _FEATURES:
            self.feature(method, options)(handler)

    def cursor(self, params: Any) -> Caret:
        return self.documents.cursor(params.text_document.uri, params.position)

    def can(self, capability: str) -> bool:
        found: object = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return bool(found)

    def changed(self, edited: Path | None = None) -> None:
        self.files.changed()
        if edited:
            self._later(_BURST_SECONDS, lambda: self._check_one(edited))
        else:
            self._later(_BURST_SECONDS, self._check_all)

    def _later(self, seconds: float, work: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, work)

    def _check_one(self, edited: Path) -> None:
        """An error comes and goes at once. A warning stays until the findings are ready."""
        build = self.files.owner(edited)
        if not build.latest.check:
            return self._find_in_one(edited)
        self._later(_YIELD_SECONDS, lambda: self._find_in_one(edited))
        shown = self._published.get(edited, [])
        if any(each.severity == lsp.DiagnosticSeverity.Error for each in shown):
            found = problems.problems(self.files, lambda latest: latest.diagnostics)
            self._publish(edited, found.get(edited, []), build)

    def _find_in_one(self, edited: Path) -> None:
        """Other files keep their diagnostics until the pause."""
        build = self.files.owner(edited)
        found = problems.problems(self.files, lambda latest: latest.problems_near(edited))
        self._publish(edited, found.get(edited, []), build)
        self._later(_PAUSE_SECONDS, self._check_all)

    def _check_all(self) -> None:
        self.files.refresh()
        found = problems.problems(self.files, lambda latest: latest.problems)
        for path in {*self._published, *found, *self.documents.texts}:
            build = self.files.last_owner(path) if path in self.documents.texts else None
            self._publish(path, found.get(path, []), build, again=False)
        if self.can("workspace.inlay_hint.refresh_support"):
            self.workspace_inlay_hint_refresh(None)

    def _publish(
        self, path: Path, found: list[Diagnostic], build: Build | None, again: bool = True
    ) -> None:
        shown = [problems.to_protocol(each, self.documents) for each in found]
        shown += problems.dimmed(build, path, self.documents) if build else ()
        if again or shown != self._published.get(path, []):
            self._published[path] = shown
            uri = self.documents.uri(path)
            opened = self.workspace.text_documents.get(unquote(uri))
            params = lsp.PublishDiagnosticsParams(uri, shown, opened.version if opened else None)
            self.text_document_publish_diagnostics(params)


def _feature(method: str, options: object = None) -> Callable[[_Handler], _Handler]:
    """A Failure becomes the request's error, which the editor shows."""

    def register(handler: _Handler) -> _Handler:
        @wraps(handler)
        def answer(ls: Server, params: Any) -> Any:
            try:
                return handler(ls, params)
            except Failure as error:
                message = error.diagnostics[0].message
                raise JsonRpcException(message, lsp.LSPErrorCodes.RequestFailed) from None

        _FEATURES.append((method, options, answer))
        return handler

    return register


@_feature(lsp.INITIALIZE)
def _initialize(ls: Server, params: lsp.InitializeParams) -> None:
    options = params.initialization_options
    ls.shows_pictures = isinstance(options, dict) and bool(options.get("pictures"))


@_feature(lsp.INITIALIZED)
def _initialized(ls: Server, params: lsp.InitializedParams) -> None:
    ls.documents.codec = ls.workspace.position_codec
    if ls.can("workspace.did_change_watched_files.dynamic_registration"):
        files = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*")])
        watch = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, files)
        ls.client_register_capability(lsp.RegistrationParams([watch]))


@_feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _did_open(ls: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    ls.changed(ls.documents.put(params.text_document.uri, params.text_document.text))


@_feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _did_change(ls: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.changed(ls.documents.put(uri, ls.workspace.get_text_document(uri).source))


@_feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _did_close(ls: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.documents.close(params.text_document.uri)
    ls.changed()


@_feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _did_save(ls: Server, params: lsp.DidSaveTextDocumentParams) -> None:
    ls.changed()


@_feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _did_change_files(ls: Server, params: lsp.DidChangeWatchedFilesParams) -> None:
    if any("/.git/" not in change.uri for change in params.changes):
        ls.changed()


@_feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _code_action(ls: Server, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    path = path_of(params.text_document.uri)
    return [*problems.quick_fixes(ls.files, path, _lines(params.range))]


@_feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(ls: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    cursor = ls.cursor(params)
    return hover.hover(ls.files.owner(cursor.path), cursor, ls.documents, ls.shows_pictures)


@_feature(lsp.TEXT_DOCUMENT_INLAY_HINT)
def _inlay_hint(ls: Server, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    path = path_of(params.text_document.uri)
    build = ls.files.owner(path)
    return [*hover.t_state_hints(build, str(path), _lines(params.range), ls.documents)]


@_feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def _completion(ls: Server, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    cursor = ls.cursor(params)
    snippets = ls.can("text_document.completion.completion_item.snippet_support")
    return completion.complete(ls.files.last_owner(cursor.path), cursor, ls.documents, snippets)


@_feature(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(trigger_characters=[" ", ","]))
def _signature_help(ls: Server, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    cursor = ls.cursor(params)
    return completion.signature(ls.files.last_owner(cursor.path), cursor)


@_feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(ls: Server, params: lsp.DefinitionParams) -> lsp.Location | None:
    cursor = ls.cursor(params)
    where = navigation.definition(ls.files.owner(cursor.path), cursor)
    return ls.documents.location(where) if where else None


@_feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(ls: Server, params: lsp.ReferenceParams) -> list[lsp.Location]:
    cursor = ls.cursor(params)
    build = ls.files.owner(cursor.path)
    name = navigation.named_at(build, cursor)
    return [
        ls.documents.location(each.where)
        for each in (navigation.references(ls.files, build, name.definition) if name else ())
        if params.context.include_declaration or not each.defines
    ]


@_feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(ls: Server, params: lsp.PrepareRenameParams) -> lsp.Range:
    cursor = ls.cursor(params)
    return ls.documents.range(rename.renameable(ls.files.owner(cursor.path), cursor).where)


@_feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(ls: Server, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    name = params.new_name.removeprefix(".")
    changes: dict[str, list[lsp.TextEdit]] = defaultdict(list)
    for place in rename.rename(ls.files, ls.cursor(params), name):
        changes[ls.documents.uri(place.file)].append(lsp.TextEdit(ls.documents.range(place), name))
    return lsp.WorkspaceEdit(changes=dict(changes))


@_feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _document_symbol(ls: Server, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    path = path_of(params.text_document.uri)
    return navigation.outline(ls.files.owner(path), str(path), ls.documents)


@_feature(lsp.WORKSPACE_SYMBOL)
def _workspace_symbol(ls: Server, params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
    ls.files.refresh()
    return navigation.search(ls.files, params.query)


def _lines(span: lsp.Range) -> range:
    return range(span.start.line + 1, span.end.line + 2)
