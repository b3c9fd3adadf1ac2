"""The section on what the search for races costs a program, beside `--memory-model sc`."""

import statistics

from heavy import proofs
from proofs import PROGRAMS as PROOF_PROGRAMS
from sections import Bench, duration, ratio, row, table, target
from tools import Failure


def memory_model(bench: Bench) -> None:
    method = f"Wall time of the whole process, as the median of {bench.runs} runs that take turns."
    table("The memory model", method, "program", "java", "sc", "ratio", "states", "states under sc")
    targets = [" ".join(target(program, program.size)) for program in bench.search_programs]
    ratios = []
    for words in (*targets, *(program.words for program in PROOF_PROGRAMS)):
        java, sequential = proofs(bench, [(bench.cupper, words), (bench.cupper, f"--memory-model sc {words}")])
        if java.verdict != "ok" or sequential.verdict != "ok":
            raise Failure(f"{words} was not proved: {java.reason or sequential.reason}")
        ratios.append(java.seconds / sequential.seconds)
        name = next(word for word in words.split() if not word.startswith("-"))
        times = duration(java.seconds), duration(sequential.seconds)
        row(name, *times, ratio(ratios[-1]), f"{java.states:,}", f"{sequential.states:,}")
    print(f"\nGeometric mean of the ratio: **{ratio(statistics.geometric_mean(ratios))}** (most {ratio(max(ratios))}).")


MEMORY_MODEL_SECTIONS = {"memory-model": memory_model}
