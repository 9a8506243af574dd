"""Hands a client's messages to the server, and refuses those that are malformed or out of turn.

pygls's own loop leaves a malformed request without an answer, and prints a traceback.
"""

import asyncio
import logging
from io import BufferedReader
from typing import BinaryIO
from urllib.parse import unquote, urlparse

from cattrs import BaseValidationError, transform_error
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter
from pygls.lsp.server import LanguageServer

from asm.diagnostics import Failure
from console.ide.framing import Message, parse_message, read_bodies, write_message

_CODES = lsp.ErrorCodes


class Connection:
    def __init__(self, server: LanguageServer, source: BufferedReader, sink: BinaryIO) -> None:
        self._server, self._source, self._sink = server, source, sink
        self._has_begun = self._has_ended = False

    def serve(self) -> None:
        """Until the client says `exit` or goes away."""
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_our_fault)
        self._server.protocol.set_writer(StdoutWriter(self._sink))
        asyncio.run(self._take_all())

    async def _take_all(self) -> None:
        bodies = read_bodies(self._source, "Language Server Protocol")
        while (body := await asyncio.to_thread(next, bodies, None)) is not None:
            message: Message = {}
            try:
                self._take(message := parse_message(body))
            except Failure as error:
                self._refuse({"id": None}, _CODES.ParseError, error.diagnostics[0].message)
            except JsonRpcException as error:
                self._refuse(message, error.code, error.message)

    def _take(self, message: Message) -> None:
        method, is_answer = message.get("method"), "result" in message or "error" in message
        if message.get("jsonrpc") != "2.0" or not (isinstance(method, str) or is_answer):
            raise JsonRpcException("this is not JSON-RPC 2.0", _CODES.InvalidRequest)
        if not self._has_begun and method not in (lsp.INITIALIZE, lsp.EXIT):
            raise JsonRpcException("initialize must come first", _CODES.ServerNotInitialized)
        if self._has_ended and method != lsp.EXIT and not is_answer:
            raise JsonRpcException("only exit may follow shutdown", _CODES.InvalidRequest)
        try:
            typed = self._server.protocol.structure_message(message)
        except JsonRpcException as error:
            cause = error.__cause__
            reasons = transform_error(cause) if isinstance(cause, BaseValidationError) else [cause]
            reason = f"bad parameters to {method}: {reasons[0]}"
            raise JsonRpcException(reason, _CODES.InvalidParams) from None
        if "id" in message and not hasattr(typed, "id"):
            raise JsonRpcException(f"{method} is a notification", _CODES.InvalidRequest)
        if method in (lsp.TEXT_DOCUMENT_DID_OPEN, lsp.TEXT_DOCUMENT_DID_CHANGE):
            self._check_document(typed.params.text_document.uri, method)
        self._server.protocol.handle_message(typed)
        self._has_begun |= method == lsp.INITIALIZE
        self._has_ended |= method == lsp.SHUTDOWN

    def _check_document(self, uri: str, method: str) -> None:
        try:
            urlparse(uri)
        except ValueError:
            raise JsonRpcException(f"{uri} is not a URI", _CODES.InvalidParams) from None
        is_open = unquote(uri) in self._server.workspace.text_documents
        if method == lsp.TEXT_DOCUMENT_DID_CHANGE and not is_open:
            raise JsonRpcException(f"{uri} is not open", _CODES.InvalidParams)

    def _refuse(self, message: Message, code: int, reason: str) -> None:
        """Only a request has an answer, so anything else is reported to the client's log."""
        if "id" in message and not {"result", "error"} & message.keys():
            reply = {"id": message["id"], "error": {"code": code, "message": reason}}
            write_message(self._sink, {"jsonrpc": "2.0", **reply})
        elif self._has_begun:
            self._server.window_log_message(lsp.LogMessageParams(lsp.MessageType.Error, reason))


def _is_our_fault(record: logging.LogRecord) -> bool:
    """pygls also logs a traceback for each request that is rightly refused."""
    error = record.exc_info[1] if record.exc_info else None
    return error is not None and not isinstance(error, JsonRpcException)
