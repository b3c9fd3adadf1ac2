"""The programs that are one step simpler than a litmus program, for making a mismatch small."""

from collections.abc import Iterator
from dataclasses import replace

from litmus import Litmus, Op


def without(thread: tuple[Op, ...], gone: Op) -> tuple[Op, ...]:
    """A lock takes its unlock with it."""
    partner = replace(gone, kind="unlock") if gone.kind == "lock" else None
    return tuple(op for op in thread if op is not gone and op != partner)


def simpler_threads(thread: tuple[Op, ...]) -> Iterator[tuple[Op, ...]]:
    used = {op.condition[0] for op in thread if op.condition} | {value for op in thread for value in op.operands}
    for index, op in enumerate(thread):
        if op.kind != "unlock" and op.register not in used:
            yield without(thread, op)
        if op.condition:
            yield (*thread[:index], replace(op, condition=None), *thread[index + 1 :])


def simpler(litmus: Litmus) -> list[Litmus]:
    threads = litmus.threads
    changes = [(number, changed) for number, thread in enumerate(threads) for changed in simpler_threads(thread)]
    variants = [(*threads[:number], changed, *threads[number + 1 :]) for number, changed in changes]
    if not any(op.kind in ("start", "join") for op in litmus.ops):  # which name threads by their numbers
        variants = [(*threads[:number], *threads[number + 1 :]) for number in range(len(threads))] + variants
        variants = [tuple(filter(None, variant)) for variant in variants]
    return [variant for variant in map(Litmus, dict.fromkeys(variants)) if variant.variables]
