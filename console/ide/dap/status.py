"""Tells the client when the game stops, moves or goes on, whether by a request or by its window."""

from asm.diagnostics import printable
from console.ide.dap.breakpoints import RequestedBreakpoint
from console.ide.dap.connection import Connection
from console.ide.framing import Message
from console.session.mode import Mode
from console.session.session import Session

THREAD = 1
REASONS = {"step": "step", "limit": "step", "start": "entry", "breakpoint": "breakpoint"}


class Status:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._stopped_at: int | None = None  # Session.changes, if the client knows of a stop
        self._cause = ""

    def goes_on(self, cause: str = "") -> None:
        """By a request, so the client knows. `cause` is the reason for a stop that has no other."""
        self._stopped_at, self._cause = None, cause

    def report(self, session: Session) -> None:
        mode = session.mode
        if mode is Mode.BUILDING:
            return
        is_still = session.paused and mode not in (Mode.CATCHING_UP, Mode.REWINDING)
        if is_still and self._stopped_at != session.changes:
            self._stopped_at = session.changes
            body = self._why(session)
            if (text := body.get("text")) and not session.run_error:
                self._connection.event("output", category="console", output=f"{text}\n")
            self._connection.event("stopped", threadId=THREAD, allThreadsStopped=True, **body)
        elif not is_still and self._stopped_at is not None:
            self.goes_on()
            self._connection.event("continued", threadId=THREAD, allThreadsContinued=True)

    def stays(self, session: Session) -> None:
        """After an edit, which changes the machine but is no new stop."""
        if self._stopped_at is not None:
            self._stopped_at = session.changes

    def _why(self, session: Session) -> Message:
        """Any stop of the engine's that has no reason here is a fault in the game."""
        stop, cause, self._cause = session.stop, self._cause, ""
        if session.run_error:
            return {"reason": "exception", "text": fault(session)[1]}
        if not stop or (cause == "entry" and not stop.breakpoint and stop.reason in REASONS):
            return {"reason": cause or "pause"}
        body: Message = {"reason": REASONS.get(stop.reason, "exception")}
        if point := stop.breakpoint:
            if isinstance(point.owner, RequestedBreakpoint):
                body = {"reason": point.owner.reason, "hitBreakpointIds": [point.owner.id]}
            if stop.text.startswith("reached "):
                return body
        return body | ({"text": printable(stop.text)} if stop.text else {})


def fault(session: Session) -> tuple[str, str]:
    """The kind of thing that has stopped the game, and a sentence about it."""
    stop, error = session.stop, session.run_error
    if error:
        first = error.diagnostics[0]
        text = ": ".join(filter(None, (first.message, first.detail)))
        return (stop.reason if stop else "expectation"), printable(text)
    return (stop.reason, printable(stop.text)) if stop else ("", "")
