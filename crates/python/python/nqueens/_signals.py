"""Keeps Ctrl-C working while a user's function runs, and puts the signal handlers back afterwards.

A function may set its own handler for Ctrl-C, or catch KeyboardInterrupt. Python still writes the
number of every signal that it handles to the "wakeup" socket. We read that socket after each trial,
and so the sweep stops as soon as the function returns.
"""

import contextlib
import signal
import socket
import threading
from collections.abc import Iterator

_wakeups: socket.socket | None = None


@contextlib.contextmanager
def handlers_restored() -> Iterator[None]:
    """Watches for Ctrl-C, and undoes any change to a signal's handler at the end."""
    if not _is_main_thread():
        # Only the main thread can set a handler.
        yield
        return
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    try:
        with _watching():
            yield
    finally:
        for number, handler in handlers.items():
            # None stands for a handler that was not set from Python.
            if handler is not None and signal.getsignal(number) != handler:
                signal.signal(number, handler)


def raise_if_interrupted() -> None:
    """Raise KeyboardInterrupt if the function caught a Ctrl-C in the trial that has just ended."""
    if _wakeups is None or not _is_main_thread():
        return
    # The function may have ignored Ctrl-C. Between its trials, that must work again.
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        received = _wakeups.recv(4096)
    except BlockingIOError:
        return
    if signal.SIGINT in received:
        raise KeyboardInterrupt


@contextlib.contextmanager
def _watching() -> Iterator[None]:
    global _wakeups
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        # The program around us has decided what Ctrl-C means.
        yield
        return
    reader, writer = socket.socketpair()
    with reader, writer:
        reader.setblocking(False)
        writer.setblocking(False)
        earlier = signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
        if earlier != -1:
            # A process has only one such socket, and an event loop or an outer sweep needs it.
            signal.set_wakeup_fd(earlier)
            yield
            return
        _wakeups = reader
        try:
            yield
        finally:
            _wakeups = None
            signal.set_wakeup_fd(-1)


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
