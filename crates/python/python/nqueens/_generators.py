"""The random number generators that a user's function may draw from, other than `trial.rng`."""

import contextlib
import gc
import random
from collections.abc import Iterator


def global_generators() -> list[object]:
    """The objects behind the functions of `random` and of `numpy.random`."""
    import numpy

    functions: list[object] = [random.seed, numpy.random.rand]
    return [getattr(function, "__self__", None) for function in functions]


def seed_global_generators(seed: int) -> None:
    """Seed `random` and `numpy.random` for the trial that has this seed."""
    import numpy

    # `trial.rng` gets the trial's seed as it is. The extra bit gives `random` other numbers.
    random.seed(1 << 64 | seed)
    # NumPy takes several times as long over a seed of more than 32 bits.
    numpy.random.seed(short_seed(seed))


def short_seed(seed: int) -> int:
    """The seed in 32 bits, which every generator takes. A seed that fits stays as it is."""
    return (seed ^ seed >> 32) & 0xFFFF_FFFF


@contextlib.contextmanager
def global_generators_restored() -> Iterator[None]:
    """Puts `random` and `numpy.random` back as they were."""
    import numpy

    python_state = random.getstate()
    numpy_state = numpy.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        numpy.random.set_state(numpy_state)


@contextlib.contextmanager
def every_generator_reseeded() -> Iterator[None]:
    """Gives each generator in this process a seed from the operating system, for a while.

    A function's own generator, such as `Random(42)`, starts alike in every process. If the function
    does not seed it for each trial, then workers, shards and later sweeps repeat its trials.
    """
    import numpy

    with contextlib.ExitStack() as restore:
        for value in gc.get_objects():
            # `isinstance` would ask a proxy for its class, and that can run any code.
            kind = type(value)
            if issubclass(kind, random.Random) and not issubclass(kind, random.SystemRandom):
                restore.callback(value.setstate, value.getstate())
                value.seed()
            elif issubclass(kind, numpy.random.BitGenerator):
                restore.callback(setattr, value, "state", value.state)
                value.state = kind().state
        yield
