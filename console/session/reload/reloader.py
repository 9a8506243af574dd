"""Chooses how each new build gets into the machine, and does it again the other way if asked."""

from asm.diagnostics import Failure
from cart.cart import Cart
from console.debug import Position
from console.session.catch_up import CatchUp
from console.session.events import Listener, Notice, Reloaded
from console.session.reload.changes import has_same_source
from console.session.reload.choice import Way, chosen_way, remember_way
from console.session.reload.keeping import keep_state
from console.session.run import Bookmark, Run

DOES = {Way.KEEP: "keep the state", Way.REPLAY: "play your buttons again from power-on"}
SEAMLESS = "Rebuilt. State kept."


class Reloader:
    def __init__(self, run: Run, tell: Listener, keeps_state: bool) -> None:
        self._run, self._tell = run, tell
        self._way = Way.KEEP if keeps_state else chosen_way(run.saves.folder)
        self._last_way: Way | None = None
        self._before_replay: Bookmark | None = None  # the game that the last replay replaced
        # The buttons of a future that the last patch cut off, with Run.futures as it was then.
        self._cut_off: tuple[int, CatchUp] | None = None

    def reload(self, cart: Cart) -> None:
        run = self._run
        is_same_game = cart.id == run.cart.id
        is_assets_only = has_same_source(run.machine.cart, cart) and not run.catch_up
        run.take_build(cart)
        keeps = is_assets_only or self._way is Way.KEEP
        self._apply(Way.KEEP if keeps and is_same_game else Way.REPLAY)

    def switch(self) -> None:
        """Applies the last reload the other way, and remembers that way for the project."""
        run = self._run
        last = self._last_way or self._way
        self._way = way = Way.KEEP if last is Way.REPLAY else Way.REPLAY
        remember_way(run.saves.folder, way)
        if self._last_way:
            if way is Way.KEEP and self._before_replay:
                run.return_to(self._before_replay)
            self._apply(way)
            self._last_way = way  # even if it could not be done, so that the key goes to and fro
        self._tell(Notice(f"From now on, rebuilds {DOES[way]}."))

    def forget(self) -> None:
        """The game has been started again, so there is no reload to do the other way."""
        self._last_way = self._before_replay = self._cut_off = None

    def keep_newest_build(self) -> None:
        """Before a new future, which would cut off the reloads that have been rewound."""
        debugger = self._run.debugger
        history, (frame, t_state) = debugger.history, debugger.position
        if any(e.build for e in history.edits_between(Position(frame, t_state + 1), history.end)):
            try:
                self._keep()
            except Failure:
                self._run.replay(CatchUp(self._run.inputs(), frame, frame))

    def _apply(self, way: Way) -> None:
        run, text = self._run, "Rebuilt, and your buttons played again."
        if way is Way.KEEP:
            try:
                future = None if run.debugger.is_at_end else run.plan_catch_up()
                text = self._keep()
                self._cut_off = (run.futures, future) if future else None
            except Failure as error:
                way = Way.REPLAY
                text = f"Rebuilt. The state cannot be kept: {error.diagnostics[0].message}."
        if way is Way.REPLAY:
            if not run.catch_up:
                self._before_replay = run.bookmark
            run.replay(self._plan())
        self._last_way = way
        self._tell(Reloaded(text, is_seamless=text == SEAMLESS))

    def _plan(self) -> CatchUp:
        run = self._run
        if self._cut_off and self._cut_off[0] == run.futures:
            future = self._cut_off[1]
            if run.debugger.history.end.frame == future.frame_in_view:  # nothing is played since
                return future
        return run.plan_catch_up()

    def _keep(self) -> str:
        """Returns what to tell the user."""
        kept = keep_state(self._run.machine, self._run.cart)
        self._run.patch(kept.machine, moves_things=bool(kept.scene))
        self._before_replay = None
        how = f"Variables kept, and {kept.scene} started again." if kept.scene else "State kept."
        return " ".join(["Rebuilt.", how, *kept.notes])
