"""Putting off the signals that end a build until it has cleaned up."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from blitzc.platform import machine


@contextmanager
def handling_signals(handler: Callable[[int], None]) -> Iterator[None]:
    """One that is ignored, as under nohup, stays so."""
    with ExitStack() as stack:
        for number in machine.ENDING_SIGNALS:
            is_ours = signal.getsignal(number) not in (signal.SIG_IGN, None)
            if is_ours and threading.current_thread() is threading.main_thread():
                earlier = signal.signal(number, lambda received, _: handler(received))
                stack.callback(signal.signal, number, earlier)
        yield


@contextmanager
def holding_signals() -> Iterator[list[int]]:
    """Yield the signals that have come so far. The first takes effect when the block is left."""
    held: list[int] = []
    try:
        with handling_signals(held.append):
            yield held
    finally:
        if held:
            signal.raise_signal(held[0])


@contextmanager
def interruptible(held: list[int]) -> Iterator[None]:
    """Inside `holding_signals`, let a signal cut a long piece of work short."""

    def interrupt(number: int) -> None:
        held.append(number)
        raise KeyboardInterrupt

    with handling_signals(interrupt):
        if held:
            raise KeyboardInterrupt
        yield
