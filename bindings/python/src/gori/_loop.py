"""The loop: its life, its runs and its controls."""

from __future__ import annotations

import builtins
import os
import sys
import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from ._enums import ExitReason, Lane, Phase, Poller, RunMode
from ._errors import UsageError, check, error_for, with_code
from ._handle import Handle
from ._jobs import Job
from ._metrics import Metrics, read_metrics
from ._origin import c_origin, find_origin
from ._pump import Receiver, pump
from ._request import Call, Request
from ._values import text_of, to_deadline, to_nanoseconds, to_seconds
from ._wake_up import SignalWakeUp
from ._watchdog import REPORT, Stall, Watchdog
from .raw import ffi, lib

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._pool import Pool
    from .raw import gori_loop

_T = TypeVar("_T")

_FREED = ffi.cast("gori_loop *", 0)


def _copy_of(pointer: gori_loop) -> gori_loop:
    return ffi.cast("gori_loop *", pointer)


def _clock_mode(virtual_time: bool, manual_time: bool, grace: float | None) -> int:
    if virtual_time and manual_time:
        raise ValueError("virtual_time and manual_time exclude each other")
    if grace is not None and not (grace >= 0 and (virtual_time or manual_time)):
        raise ValueError("a grace needs virtual_time or manual_time, and cannot be below 0")
    if virtual_time:
        return lib.GORI_CLOCK_VIRTUAL
    return lib.GORI_CLOCK_MANUAL if manual_time else lib.GORI_CLOCK_REAL


class Loop:
    """An event loop. One thread uses it at a time; others go through a Remote.

    Times are seconds. The loop keeps its handles and requests alive until their last event.

    With `virtual_time` the clock starts at 0, and jumps to the next timer where the loop would
    sleep. While I/O or a Remote may still answer, it first waits for `grace` real seconds, by
    default 0.01. With `manual_time` only `advance` moves it. A `seed` other than 0 shuffles the
    order of what becomes ready together.
    """

    # The extension module reads _address and _receivers.
    __slots__ = ("__dict__", "__weakref__", "_address", "_callback", "_receivers", "debug")

    debug: bool
    """Whether new handles and requests note the line that makes them, for dumps and stalls."""

    _default: ClassVar[Loop | None] = None
    _default_lock = threading.Lock()

    # The library refuses NULL, which makes every use of a closed loop harmless.
    _pointer: gori_loop = _FREED

    def __init__(
        self,
        *,
        poller: Poller = Poller.DEFAULT,
        pool: Pool | None = None,
        virtual_time: bool = False,
        manual_time: bool = False,
        seed: int = 0,
        grace: float | None = None,
        debug: bool = False,
    ) -> None:
        options, out_loop = ffi.new("gori_loop_options *"), ffi.new("gori_loop **")
        options.size = ffi.sizeof("gori_loop_options")
        options.poller = poller
        options.clock = _clock_mode(virtual_time, manual_time, grace)
        options.seed = seed
        if pool is not None:
            options.pool = pool._pointer
        check(lib.gori_loop_new(lib.GORI_ABI_VERSION, options, out_loop))
        self._take(out_loop[0])
        self.debug = debug
        if grace is not None:
            self.set_grace(grace)

    def _take(self, pointer: gori_loop) -> None:
        self._receivers: dict[int, Receiver] = {}
        self._event = lib.gori_loop_event(pointer)
        # That of all handles and requests. Without one, their events are pulled.
        self._callback: object = ffi.NULL
        self.debug = self._pumping = self._is_awaiting_report = False
        self._watchdog: Watchdog | None = None
        self._signal_wake_up = SignalWakeUp()
        self._point_at(pointer)

    def _point_at(self, pointer: gori_loop) -> None:
        self._address = int(ffi.cast("uintptr_t", pointer))
        self._pointer = pointer

    @staticmethod
    def default() -> Loop:
        """Returns the process's default loop, which is made on first use and once it is freed."""
        with Loop._default_lock:
            if (loop := Loop._default) is None:
                out_loop = ffi.new("gori_loop **")
                check(lib.gori_loop_default(lib.GORI_ABI_VERSION, out_loop))
                loop = Loop.__new__(Loop)
                loop._take(out_loop[0])
                Loop._default = loop
            return loop

    @staticmethod
    def attach(pointer: object, *, debug: bool = False) -> Loop:
        """Becomes a guest of another's `gori_loop *`, which is an int or a cffi pointer.

        The owner runs the loop. What a callback raises goes to sys.excepthook. Closing ends only
        what this guest has made, and it closes by itself when the owner frees the loop.
        """
        from ._guest import Guest

        return Guest(pointer, debug)

    @property
    def pointer(self) -> int:
        """The address of the `gori_loop`, for a guest in any language to attach to."""
        if not self._address:
            raise error_for(lib.GORI_ECLOSED)
        return self._address

    def _file(self, id: int, receiver: Receiver) -> None:
        """Has the events of a new handle or request go to `receiver`."""
        self._receivers[id] = receiver
        if self.debug:
            self._note_origin(id)

    def _note_origin(self, id: int, origin: str | None = None) -> None:
        text = c_origin(find_origin() if origin is None else origin)
        lib.gori_id_set_origin(self._pointer, id, text)

    def _call(self, function: Callable[..., int], *arguments: object) -> int:
        """Calls a function whose first parameter is the loop, and raises its error."""
        result = function(self._pointer, *arguments)
        if result < 0:
            raise self._error(result)
        return result

    def _error(self, code: int) -> Exception:
        return error_for(code if self._pointer else lib.GORI_ECLOSED)

    def _refuse_if_running(self) -> None:
        if self._pumping or self._is_awaiting_report:
            raise with_code(UsageError("the loop is running"), lib.GORI_EBUSY)

    def close(self) -> None:
        """Frees the loop and all that is open in it, without waiting or running any callback."""
        self._refuse_if_running()
        pointer, self._address, self._pointer = self._pointer, 0, _FREED
        if not pointer:
            return
        # A finaliser or another thread may be doing this in the middle of a call on the loop. That
        # call holds the pointer object, so the loop is then freed as the call lets go of it.
        old, pointer = weakref.ref(pointer), _copy_of(pointer)
        if (held := old()) is None:
            self._free(pointer)
        else:
            weakref.finalize(held, self._free, pointer).atexit = False

    def _free(self, pointer: gori_loop) -> None:
        if (error := lib.gori_loop_free_nowait(pointer, ffi.NULL)) < 0:
            # A copy, as the error's traceback holds this one.
            self._point_at(_copy_of(pointer))
            raise error_for(error)
        # Until now, the library would have given out this very loop again.
        if self._default is self:
            Loop._default = None
        self._let_go()

    def _let_go(self) -> None:
        self._watchdog = None
        self._signal_wake_up.close()
        while self._receivers:
            self._receivers.popitem()[1]._abandon()

    @property
    def closed(self) -> bool:
        return not self._pointer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __del__(self) -> None:
        # At exit, the module's globals may have gone first.
        if self._pointer and not self._pumping and lib is not None:
            self.close()

    def __reduce__(self) -> str:
        raise TypeError("a loop cannot be copied or pickled")

    def after_fork(self) -> None:
        """Makes an inherited loop usable in a forked child."""
        self._call(lib.gori_loop_after_fork)

    def run(self, mode: RunMode = RunMode.DEFAULT, *, keep_alive: bool = False) -> ExitReason:
        """Runs the loop. What a callback raises comes out here, and the next run carries on."""
        self._begin_run()
        flags = mode | (lib.GORI_RUN_KEEP_ALIVE if keep_alive else 0)
        if sys.platform == "win32" and mode != RunMode.NOWAIT:
            with self._signal_wake_up.installed(self):
                return ExitReason(self._run(flags))
        return ExitReason(self._run(flags))

    def _begin_run(self) -> None:
        if self._watchdog is not None and not self._pumping:
            self._watchdog.loop_thread = threading.get_ident()

    def _run(self, mode: int) -> int:
        self._refuse_if_running()
        try:
            self._pumping = True
            self._call(lib.gori_loop_begin, mode)
            return check(self._pump())
        finally:
            try:
                lib.gori_loop_end(self._pointer)
            finally:
                self._pumping = False

    def _pump(self) -> int:
        # A copy, or else the traceback of a callback's error would look like a call under way.
        return pump(_copy_of(self._pointer), self._event, self._receivers)

    def stop(self) -> None:
        """Ends the run once this iteration is over."""
        self._call(lib.gori_loop_stop)

    def stop_after(self, delay: float) -> None:
        """Stops the loop after `delay`. It replaces an earlier call, so math.inf withdraws one."""
        self._call(lib.gori_loop_stop_after, to_nanoseconds(delay))

    def break_run(self) -> None:
        """Ends the run after the current event."""
        self._call(lib.gori_loop_break)

    def repoll(self) -> None:
        """Polls again after the current event, without blocking."""
        self._call(lib.gori_loop_repoll)

    def set_budget(self, phase: Phase = Phase.ALL, *, events: int = 0, duration: float = 0) -> None:
        """Limits what a phase does in one iteration. 0 is no limit."""
        self._call(lib.gori_loop_set_budget, phase, events, to_nanoseconds(duration))

    def next_tick(self, callback: Callable[..., object], /, *args: object) -> Request[None]:
        """Calls back after the current event and before any other."""
        return Call(self, callback, args)._start(lib.gori_loop_next_tick)

    def defer(self, callback: Callable[..., object], /, *args: object) -> Request[None]:
        """Calls back in the next check phase. Unlike a tick, it cannot starve I/O."""
        return Call(self, callback, args)._start(lib.gori_loop_defer)

    def call_later(
        self, delay: float, callback: Callable[..., object], /, *args: object
    ) -> Request[None]:
        """Calls back once, after `delay`."""
        return Call(self, callback, args)._start(lib.gori_timer_once, to_nanoseconds(delay))

    def call_at(
        self, deadline: float, callback: Callable[..., object], /, *args: object
    ) -> Request[None]:
        """Calls back once, when `clock()` has reached `deadline`."""
        return Call(self, callback, args)._start(lib.gori_timer_once_at, to_deadline(deadline))

    def submit(
        self,
        function: Callable[..., _T],
        /,
        *args: object,
        lane: Lane = Lane.WORK,
        on_done: Callable[[Request[_T]], object] | None = None,
    ) -> Request[_T]:
        """Runs `function(*args)` on the pool. It can be cancelled until it begins."""
        return Job(self, function, args, on_done)._submit(lane)

    def clock(self) -> float:
        """A fresh reading of the monotonic clock that timers follow."""
        return to_seconds(self._call(lib.gori_loop_clock))

    @property
    def now(self) -> float:
        """The clock as the loop last read it."""
        return to_seconds(self._call(lib.gori_loop_now))

    @property
    def wall_now(self) -> float:
        """What time.time() was at the moment of `now`."""
        return to_seconds(self._call(lib.gori_loop_wall_now))

    def update_now(self) -> None:
        self._call(lib.gori_loop_update_now)

    def advance(self, duration: float) -> None:
        """Moves a simulated clock on. The timers that fall due run in the next timers phase."""
        self._call(lib.gori_loop_advance, to_nanoseconds(duration))

    def set_grace(self, duration: float) -> None:
        """Sets the real time for which a simulated clock waits for the world outside the loop."""
        self._call(lib.gori_loop_set_grace, to_nanoseconds(duration))

    @property
    def exit_reason(self) -> ExitReason | None:
        """How the last run ended; None during a run and before the first."""
        reason = self._call(lib.gori_loop_exit_reason)
        return ExitReason(reason) if reason else None

    @property
    def alive(self) -> bool:
        """Whether a run would have anything to wait for."""
        return bool(self._call(lib.gori_loop_is_alive))

    @property
    def running(self) -> bool:
        return self._pumping or bool(self._call(lib.gori_loop_is_running))

    @property
    def poller(self) -> Poller:
        return Poller(self._call(lib.gori_loop_poller))

    def fileno(self) -> int:
        """A descriptor for a host loop to watch. When it is readable, run with RunMode.NOWAIT."""
        return self._call(lib.gori_loop_descriptor)

    @property
    def timeout(self) -> float:
        """How long a host loop may sleep if no descriptor wakes it."""
        return to_seconds(self._call(lib.gori_loop_timeout))

    def list(self) -> builtins.list[Handle | Request[object]]:
        """Returns the open handles and unfinished requests, in no particular order."""
        count = self._call(lib.gori_loop_list, ffi.NULL, 0)
        ids = ffi.new("gori_id[]", count)
        count = min(count, self._call(lib.gori_loop_list, ids, count))
        found = (self._receivers.get(ids[index]) for index in range(count))
        return [item for item in found if isinstance(item, Handle | Request)]

    def dump(self) -> str:
        """Describes each handle and request on a line of its own."""
        return self._text(lib.gori_loop_dump)

    def dump_alive(self) -> str:
        """As `dump`, but only for what keeps a run from ending."""
        return self._text(lib.gori_loop_dump_alive)

    def _text(self, function: Callable[..., int]) -> str:
        text = ffi.new("char[]", self._call(function, ffi.NULL, 0) + 1)
        # The text holds times, so it can grow from one call to the next.
        while (length := self._call(function, text, len(text))) >= len(text):
            text = ffi.new("char[]", 2 * length)
        return text_of(text)

    def start_watchdog(
        self, threshold: float, on_stall: Callable[[Stall], object] | None = None
    ) -> None:
        """Reports each event that runs for longer than `threshold`, while it still runs.

        By default that goes to standard error. `on_stall` is called on another thread, and must
        not use the loop. C code that blocks with the GIL held is reported only once it lets go.
        """
        watchdog = Watchdog(on_stall)
        nanoseconds = to_nanoseconds(threshold)
        self._call(lib.gori_watchdog_start, nanoseconds, ffi.NULL, REPORT, watchdog.token)
        self._watchdog = watchdog

    def stop_watchdog(self) -> None:
        """Stops the watchdog, if there is one, and waits for a report that is under way."""
        watchdog = self._watchdog
        if watchdog is None or self._is_awaiting_report:
            return
        if watchdog.reporting_thread == threading.get_ident():
            raise error_for(lib.GORI_ETHREAD)
        try:
            # The call gives up the GIL, which otherwise keeps others from freeing the loop.
            self._is_awaiting_report = True
            # By then a report that is under way never returns.
            if not sys.is_finalizing():
                self._call(lib.gori_watchdog_stop)
            self._watchdog = None
        finally:
            self._is_awaiting_report = False

    def start_metrics(self) -> None:
        """Starts to measure times. Counts are always kept."""
        self._call(lib.gori_metrics_start)

    def stop_metrics(self) -> None:
        """Stops measuring times. The figures stay, and a later start adds to them."""
        self._call(lib.gori_metrics_stop)

    def metrics(self) -> Metrics:
        """The figures so far."""
        return read_metrics(self)


def _renew_default_lock() -> None:
    """A thread that held it at the fork is not there to let go."""
    Loop._default_lock = threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_renew_default_lock)
