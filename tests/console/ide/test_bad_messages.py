"""Both servers refuse what is malformed or out of turn, and go on serving."""

import io
import json

import pytest

from asm.diagnostics import Failure
from console.ide.dap import connection as dap
from console.ide.dap.adapter import Adapter
from console.ide.framing import read_bodies
from console.ide.lsp import connection as lsp
from console.ide.lsp.documents import Documents
from console.ide.lsp.server import Server


def stream(data):
    return io.BufferedReader(io.BytesIO(data))


def framed(*messages):
    bodies = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages)
    return stream(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(x), x) for x in bodies))


def replies(sink):
    return [*map(json.loads, read_bodies(stream(sink.getvalue()), ""))]


def test_a_header_may_have_any_letter_case_and_follow_a_blank_line():
    data = b"content-length:1\r\n\r\na\r\nContent-Type: b\nContent-Length: 1 \n\nc"
    assert [*read_bodies(stream(data), "")] == [b"a", b"c"]


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        (b"hello", "no Content-Length"),
        (b"Content-Length: -1", "no Content-Length"),
        (b"Content-Length: 99999999999999", "at most 67,108,864 bytes"),
    ],
)
def test_a_broken_header_is_named(header, reason):
    with pytest.raises(Failure, match=reason):
        next(read_bodies(stream(header + b"\r\n\r\n{}"), ""))


def test_the_language_server_answers_every_request_and_logs_no_traceback(caplog):
    def request(method, **params):
        return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}

    unopened = {"textDocument": {"uri": "untitled:1", "version": 1}, "contentChanges": []}
    odd = {"uri": "file://[", "version": 1, "languageId": "z80", "text": ""}
    source = framed(
        request("workspace/symbol", query=""),
        request("initialize", capabilities={}),
        b"{",
        {"id": 1},
        request("textDocument/hover", position=7),
        request("textDocument/didSave", **unopened),
        {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": unopened},
        {"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": odd}},
        request("workspace/symbol", query=""),
        {"jsonrpc": "2.0", "id": 1, "method": "shutdown"},
        request("workspace/symbol", query=""),
    )
    lsp.Connection(Server(), source, sink := io.BytesIO()).serve()
    said = [each.get("error") or each.get("params") or {} for each in replies(sink)]
    assert [each.get("message", "").partition(": ")[0] for each in said] == [
        *("initialize must come first", "", "a message is not JSON", "this is not JSON-RPC 2.0"),
        *("bad parameters to textDocument/hover", "textDocument/didSave is a notification"),
        *("untitled:1 is not open", "file://[ is not a URI", "", ""),
        "only exit may follow shutdown",
    ]
    assert not caplog.records


def test_a_document_whose_path_cannot_exist_stands_alone():
    uris = ["file:///a%00", "file:///" + "x" * 300, "untitled:a-1", "untitled:a+1", ""]
    documents = Documents()
    paths = [documents.put(uri, "") for uri in uris]
    assert [*map(documents.uri, paths)] == uris
    assert not any(path.parent.exists() for path in paths)


def test_the_adapter_survives_bad_json_and_breakpoints_that_wait_for_a_launch(tmp_path):
    def request(command, **arguments):
        return {"type": "request", "command": command, "arguments": arguments}

    (tmp_path / "a.asm").write_text("main: jr main")
    source = framed(
        b"{",
        request("setDataBreakpoints", breakpoints=[{"dataId": 7}]),
        request("setBreakpoints", source={"path": "\0"}),
        request("setInstructionBreakpoints", breakpoints=[{}, {"instructionReference": "x"}]),
        request("launch", program=str(tmp_path / "a.asm"), headless=True, input=None),
        request("evaluate"),
        request("evaluate", expression="1 + 2"),
    )
    Adapter(dap.Connection(source, sink := io.BytesIO()), None).serve()
    for words in (
        "a message is not JSON",
        "dataId must be text",
        "path has a null character",
        "'instructionReference' is missing",
        "an argument cannot be used",
        "'expression' is missing",
        '"result": "3 ',
    ):
        assert words.encode() in sink.getvalue()
