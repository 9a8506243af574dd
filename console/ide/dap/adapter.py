"""Turns each request into a session's commands, or a question to its engine."""

from collections.abc import Callable
from functools import partial

from asm.diagnostics import Failure, failure, printable
from console.board.memory import WRITABLE
from console.debug import Debugger, Stop
from console.debug.queries.stepping import StepKind
from console.ide.dap import memory
from console.ide.dap.arguments import checked, reading_arguments
from console.ide.dap.breakpoints import ACCESSES, Breakpoints, watched_bytes
from console.ide.dap.connection import Connection
from console.ide.dap.launch import Play, play_headless, run_options
from console.ide.dap.sources import ClientSources
from console.ide.dap.stack import stack_frames
from console.ide.dap.status import THREAD, Status, fault
from console.ide.dap.variables import Variables, assign
from console.ide.framing import Message
from console.session import events
from console.session.mode import Mode
from console.session.session import Session

SUPPORTED = """
    ConfigurationDoneRequest ConditionalBreakpoints FunctionBreakpoints DataBreakpoints
    DataBreakpointBytes InstructionBreakpoints LogPoints StepBack SteppingGranularity
    EvaluateForHovers SetVariable SetExpression ReadMemoryRequest WriteMemoryRequest
    DisassembleRequest ExceptionInfoRequest TerminateRequest
"""
CAPABILITIES = {f"supports{name}": True for name in SUPPORTED.split()} | {
    "exceptionBreakpointFilters": [{"filter": "stack", "label": "RET from an unbalanced stack"}]
}
WAIT_SECONDS = 0.5  # for a launch, between chances for Python to see a signal


class Adapter:
    """The `Remote` of its session. The game starts once it is both launched and configured."""

    def __init__(self, connection: Connection, play_in_window: Play) -> None:
        self._connection, self._play_in_window = connection, play_in_window
        self._sources, self._variables = ClientSources(), Variables()
        self._breakpoints = points = Breakpoints(self._sources)
        self._status = Status(connection)
        self._attached: Session | None = None
        self._launch: Message | None = None
        self._is_configured = self._has_started = self._is_over = False
        self._is_reversing = False  # a search backwards goes on between requests
        self._after_reply: list[Callable[[], object]] = []
        self._handlers: dict[str, Callable[[Message], Message | None]] = {
            "initialize": self._initialize,
            "configurationDone": self._configuration_done,
            "terminate": self._end,
            "disconnect": self._end,
            "setBreakpoints": partial(self._set, points.set_lines),
            "setFunctionBreakpoints": partial(self._set, points.set_labels),
            "setDataBreakpoints": partial(self._set, points.set_data),
            "setInstructionBreakpoints": partial(self._set, points.set_instructions),
            "setExceptionBreakpoints": partial(self._set, points.set_filters),
            "dataBreakpointInfo": self._data_breakpoint_info,
            "continue": self._continue,
            "reverseContinue": self._reverse_continue,
            "pause": self._pause,
            "next": partial(self._step, "over", False),
            "stepIn": partial(self._step, "line", False),
            "stepOut": partial(self._step, "out", False),
            "stepBack": partial(self._step, "over", True),
            "stepFrame": lambda given: self._step("frame", bool(given.get("backwards")), {}),
            "switchReload": lambda _: self._session.switch_reload(),
            "threads": lambda _: {"threads": [{"id": THREAD, "name": "Z80"}]},
            "stackTrace": self._stack_trace,
            "exceptionInfo": self._exception_info,
            "source": self._source,
            "scopes": lambda _: {"scopes": self._variables.scopes()},
            "variables": self._list_variables,
            "evaluate": self._evaluate,
            "setVariable": self._set_variable,
            "setExpression": lambda given: self._assign(given["expression"], given["value"]),
            "readMemory": lambda given: memory.read_memory(self._debugger, given),
            "writeMemory": self._write_memory,
            "disassemble": self._disassemble,
        }

    def serve(self) -> None:
        """Until the client disconnects or goes away."""
        while self._connection.is_open and not self._launch:
            self._answer(self._connection.next_request(WAIT_SECONDS))
        if self._launch:
            self._play(self._launch)
        while self._connection.is_open:
            self._answer(self._connection.next_request(WAIT_SECONDS))

    def poll(self, session: Session, wait_seconds: float = 0) -> bool:
        if not self._attached and self._launch:
            self._attached = session
            session.pause()
            session.debugging = True
            self._connection.respond(self._launch, None)
            self._set_breakpoints_again(session)
        self._keep_up(session)
        wait_seconds *= not self._is_reversing
        while not self._is_over and (request := self._connection.next_request(wait_seconds)):
            self._answer(request)
            self._keep_up(session)
            wait_seconds = 0
        return self._connection.is_open and not self._is_over

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Printed(text):
                self._output("stdout", text.replace("\r\n", "\n"))
            case events.Notice(text):
                self._output("console", f"{text}\n")
            case events.Failed(error):
                self._output("stderr", f"{error}\n")
            case events.Built(cart):
                self._output("console", "".join(f"{note}\n" for note in cart.notes))
            case events.Checked(findings):
                self._output("console", "".join(f"{each}\n" for each in findings))
            case events.Reloaded(text):
                self._output("console", f"{text}\n")
                if self._attached:
                    self._set_breakpoints_again(self._attached)

    @property
    def _session(self) -> Session:
        if not self._attached:
            raise failure("no game is running")
        return self._attached

    @property
    def _debugger(self) -> Debugger:
        return self._session.debugger

    # ---- The game's life ----

    def _play(self, request: Message) -> None:
        try:
            arguments = request["arguments"]
            play = play_headless if arguments.get("headless") else self._play_in_window
            play(run_options(arguments), self)
        except Failure as error:
            if self._attached:
                self._output("stderr", f"{error}\n")
            else:
                self._connection.refuse(request, str(error))
        if self._attached:
            self._connection.event("exited", exitCode=self._attached.machine.exit_code or 0)
        self._attached = None
        self._connection.event("terminated")

    def _keep_up(self, session: Session) -> None:
        if self._is_configured and not self._has_started:
            self._has_started = True
            self._start(session)
        if self._is_reversing:
            session.move(Debugger.continue_back)
            self._is_reversing = session.stop is not None and session.stop.reason == "limit"
        self._output("console", "".join(f"{line}\n" for line in session.debugger.take_log()))
        if session.mode is Mode.EXITED:
            self._is_over = True
        elif self._has_started and not (self._is_reversing or self._is_over):
            self._status.report(session)

    def _set_breakpoints_again(self, session: Session) -> None:
        for changed in self._breakpoints.set_again(session.debugger):
            self._connection.event("breakpoint", reason="changed", breakpoint=changed)

    def _start(self, session: Session) -> None:
        """A game on the library is entered at `main`."""
        if not (self._launch and self._launch["arguments"].get("stopOnEntry")):
            session.resume()
            return
        self._status.goes_on("entry")
        debugger = session.debugger
        if not debugger.position.frame and debugger.names.is_in_library(debugger.pc):
            session.move(lambda debugger: debugger.run_to("main"))

    def _answer(self, request: Message | None) -> None:
        if not request:
            return
        command = str(request.get("command"))
        try:
            with reading_arguments():
                arguments = checked(request).get("arguments", {})
                if command == "launch" and not self._launch:
                    self._launch = request | {"arguments": arguments}
                    return
                if command not in self._handlers:
                    raise failure(f"{command} is not supported")
                self._connection.respond(request, self._handlers[command](arguments))
        except Failure as error:
            first = error.diagnostics[0]
            self._connection.refuse(request, "; ".join(filter(None, (first.message, first.help))))
            if command == "launch" and not self._launch:
                self._connection.event("terminated")
        while self._after_reply:
            self._after_reply.pop(0)()
        self._connection.is_open &= command != "disconnect"

    def _output(self, category: str, text: str) -> None:
        if text:
            self._connection.event("output", category=category, output=printable(text))

    def _initialize(self, arguments: Message) -> Message:
        self._sources.first_line = int(arguments.get("linesStartAt1", True))
        self._sources.first_column = int(arguments.get("columnsStartAt1", True))
        self._after_reply.append(partial(self._connection.event, "initialized"))
        return CAPABILITIES

    def _configuration_done(self, _: Message) -> None:
        self._is_configured = True

    def _end(self, _: Message) -> None:
        self._is_over = True

    # ---- Breakpoints ----

    def _set(
        self, setter: Callable[[Debugger | None, Message], Message], arguments: Message
    ) -> Message:
        return setter(self._attached.debugger if self._attached else None, arguments)

    def _data_breakpoint_info(self, arguments: Message) -> Message:
        debugger, name = self._debugger, arguments["name"]
        try:
            if arguments.get("asAddress"):
                data_id = f"{name};{int(arguments.get('bytes') or 1)}"
            elif reference := arguments.get("variablesReference"):
                data_id = name = self._variables.expression_of(debugger, reference, name)
            else:
                data_id = name
            address, _ = watched_bytes(debugger, data_id)
        except Failure as error:
            return {"dataId": None, "description": error.diagnostics[0].message}
        accesses = list(ACCESSES) if address in WRITABLE else ["read"]
        return {"dataId": data_id, "description": name, "accessTypes": accesses, "canPersist": True}

    # ---- Moving. The reply comes before the move, and the stop after. ----

    def _continue(self, _: Message) -> Message:
        self._session.resume()
        self._status.goes_on()
        self._is_reversing = False
        return {"allThreadsContinued": True}

    def _reverse_continue(self, _: Message) -> None:
        self._session.pause()
        self._status.goes_on()
        self._is_reversing = True

    def _pause(self, _: Message) -> None:
        self._session.stop_catching_up()
        self._session.pause()
        self._status.goes_on()
        self._is_reversing = False

    def _step(self, kind: StepKind, backwards: bool, arguments: Message) -> None:
        session = self._session
        if arguments.get("granularity") != "instruction" or kind == "out":
            step = partial(session.step, kind, backwards=backwards)
        elif kind == "over" and not backwards:
            step = partial(session.move, _over_instruction)
        else:
            step = partial(session.step, "instruction", backwards=backwards)
        self._status.goes_on("step")
        self._after_reply.append(step)

    # ---- Looking and changing ----

    def _stack_trace(self, arguments: Message) -> Message:
        frames = stack_frames(self._debugger, self._session.stop, self._sources)
        wanted = frames[arguments.get("startFrame") or 0 :][: arguments.get("levels") or None]
        return {"stackFrames": wanted, "totalFrames": len(frames)}

    def _exception_info(self, _: Message) -> Message:
        kind, text = fault(self._session)
        return {"exceptionId": kind.replace("_", " "), "description": text, "breakMode": "always"}

    def _source(self, arguments: Message) -> Message:
        cart = self._debugger.machine.cart
        name = self._sources.name_in(cart, {**arguments.get("source", {}), **arguments})
        return {"content": cart.debug and cart.debug.sources[name], "mimeType": "text/x-koma-z80"}

    def _list_variables(self, arguments: Message) -> Message:
        reference = arguments["variablesReference"]
        return {"variables": self._variables.children(self._debugger, reference)}

    def _evaluate(self, arguments: Message) -> Message:
        found = self._variables.evaluate(self._debugger, arguments["expression"])
        del found["name"], found["evaluateName"]
        return {"result": found.pop("value"), **found}

    def _set_variable(self, arguments: Message) -> Message:
        reference, name = arguments["variablesReference"], arguments["name"]
        expression = self._variables.expression_of(self._debugger, reference, name)
        return self._assign(expression, arguments["value"])

    def _assign(self, expression: str, typed: str) -> Message:
        self._edit(partial(assign, expression, typed))
        found = self._variables.evaluate(self._debugger, expression)
        return {key: found[key] for key in ("value", "variablesReference")}

    def _write_memory(self, arguments: Message) -> Message:
        address, data = memory.address_in(arguments), memory.data_in(arguments)
        self._edit(lambda debugger: debugger.write_memory(address, data))
        return {"bytesWritten": len(data)}

    def _edit(self, edit: Callable[[Debugger], None]) -> None:
        self._session.edit(edit)
        self._status.stays(self._session)
        self._after_reply.append(
            partial(self._connection.event, "invalidated", areas=["variables"])
        )

    def _disassemble(self, arguments: Message) -> Message:
        return {"instructions": memory.disassemble(self._debugger, arguments, self._sources)}


def _over_instruction(debugger: Debugger) -> Stop:
    depth, stop = len(debugger.call_stack()), debugger.step("instruction")
    is_deeper = stop.reason == "step" and len(debugger.call_stack()) > depth
    return debugger.step("out") if is_deeper else stop
