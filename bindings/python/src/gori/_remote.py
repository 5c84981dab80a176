"""How other threads reach a loop."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING

from ._errors import UsageError, error_for
from ._pump import Receiver
from ._values import checked_callback
from .raw import ffi, lib

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._handle import Handle
    from ._loop import Loop

FIRST_POST_TOKEN = 1 << 53
"""Above every id, as posts share the loop's table with handles and requests."""

_tokens = itertools.count(FIRST_POST_TOKEN)


class _Post(Receiver):
    __slots__ = ("_args", "_callback")

    def __init__(self, callback: Callable[..., object], args: tuple[object, ...]) -> None:
        self._callback = checked_callback(callback)
        self._args = args

    def _on_event(self, kind: int, result: int, data: bytes) -> None:
        self._callback(*self._args)


class Remote:
    """Made on the loop's thread, and used on any. It does not keep a run going."""

    _pointer = ffi.cast("gori_remote *", 0)

    def __init__(self, loop: Loop) -> None:
        out_remote = ffi.new("gori_remote **")
        loop._call(lib.gori_remote_new, out_remote)
        self._loop = loop
        self._pointer = out_remote[0]
        # It is freed with that very object, which any call that is under way holds too. ffi.gc
        # would not do: in a cycle, it frees before other finalisers have made their last calls.
        weakref.finalize(self._pointer, lib.gori_remote_free, out_remote[0]).atexit = False

    def _call(self, function: Callable[..., int], *arguments: object) -> None:
        # The loop that a guest has left goes on, and would not refuse.
        error = function(self._pointer, *arguments) if self._loop._address else lib.GORI_ECLOSED
        if error < 0:
            raise error_for(error if self._pointer else lib.GORI_ECLOSED)

    def post(self, callback: Callable[..., object], /, *args: object) -> None:
        """Has the loop call `callback(*args)`. Posts arrive in order."""
        token = next(_tokens)
        self._loop._receivers[token] = _Post(callback, args)
        try:
            self._call(lib.gori_remote_post, self._loop._callback, token)
        except Exception:
            self._loop._receivers.pop(token, None)
            raise

    def wake(self) -> None:
        """Ends the loop's current wait, or its next."""
        self._call(lib.gori_remote_post, self._loop._callback, 0)

    def stop(self) -> None:
        self._call(lib.gori_remote_stop)

    def break_run(self) -> None:
        self._call(lib.gori_remote_break)

    def close_handle(self, handle: Handle) -> None:
        """Has the loop close the handle, in order with the posts. A stream's queue is discarded."""
        if handle.loop is not self._loop:
            raise UsageError("the handle belongs to another loop")
        self._call(lib.gori_remote_close_handle, handle._id)

    def close(self) -> None:
        """Frees the remote. What it has posted still arrives."""
        self._pointer = type(self)._pointer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError("a remote cannot be copied or pickled")
