"""Programs with loops round compareAndSet, half of them with a failed round that leaves a trace.

In a loop, T is the type of the variable, GET reads it, CAS(a, b) swaps it, and NEXT is made from the `v` that was read.
"""

import re

from draft import Program
from sketch import THROW, Sketch, handle

NEXT = "(v * 3 + $) % 101"  # shows the order of the updates, and stays among the cached boxes

# The type, the read, and the starts of a compareAndSet and of a write.
VARIABLES = {
    "AtomicInteger": ("int", "hits.get()", "hits.compareAndSet(", "hits.set("),
    "weak": ("int", "hits.get()", "hits.weakCompareAndSetVolatile(", "hits.set("),
    "AtomicLong": ("long", "wide.get()", "wide.compareAndSet(", "wide.set("),
    "AtomicReference": ("Integer", "boxed.get()", "boxed.compareAndSet(", "boxed.set("),
    "AtomicIntegerArray": ("int", "slots.get(1)", "slots.compareAndSet(1, ", "slots.set(1, "),
    "VarHandle": ("int", "box.flag", "FLAG.compareAndSet(box, ", "FLAG.setVolatile(box, "),
    "updater": ("int", "box.flag", "UPDATER.compareAndSet(box, ", "UPDATER.set(box, "),
}

MEMBERS = {
    "wide": "static final AtomicLong wide = new AtomicLong();",
    "boxed": "static final AtomicReference<Integer> boxed = new AtomicReference<>(0);",
    "slots": "static final AtomicIntegerArray slots = new AtomicIntegerArray(2);",
    "FLAG": handle("FLAG", 'findVarHandle(Box.class, "flag", int.class)'),
    "UPDATER": "static final AtomicIntegerFieldUpdater<Box> UPDATER = "
    'AtomicIntegerFieldUpdater.newUpdater(Box.class, "flag");',
    "top": "static final AtomicReference<Box> top = new AtomicReference<>();",
    "spare": "static final AtomicInteger spare = new AtomicInteger();",
    "Lazy": "static final class Lazy {\nstatic final int ONE = ++x;\n}",
    "contents": """static long contents() {
long all = 0;
int left = 6;
for (Box node = top.get(); node != null && left-- > 0; node = node.next) all = all * 100 + node.value;
return all;
}""",
}
HELPERS = {
    "read": "static T read() {\nreturn GET;\n}",
    "swap": "static boolean swap(T old, T value) {\nreturn CAS(old, value);\n}",
    "countedRead": "static T countedRead(int[] calls) {\ncalls[0]++;\nreturn GET;\n}",
    "countedSwap": "static boolean countedSwap(T old, T value) {\nif (CAS(old, value)) return true;\n"
    "plain++;\nreturn false;\n}",
    "again": "static T again() {\nT v = GET;\nreturn CAS(v, (v + 5) % 101) ? v : again();\n}",
    "deeper": "static int deeper() {\nT v = GET;\nreturn CAS(v, (v + 5) % 101) ? 0 : deeper() + 1;\n}",
}


def loop(before: str = "", between: str = "", failed: str = "", after: str = "") -> str:
    lines = [before, "while (true) {", "T v = GET;", between, "if (CAS(v, NEXT)) break;", failed, "}", after]
    return "\n".join(filter(None, lines))


LOOPS = (
    loop(),
    loop(failed="Thread.onSpinWait();"),
    loop(between="if (v > 3) break;"),
    "T v;\ndo {\nv = GET;\n} while (!CAS(v, NEXT));\nnote(v);",
    "T v = GET;\nwhile (!CAS(v, NEXT)) v = GET;\nnote(v);",
    "for (T v = GET; v < 4; v = GET) {\nif (!CAS(v, NEXT)) continue;\nnote(v);\nbreak;\n}",
    "for (int i = 0; i < 2; ) {\nT v = GET;\nif (CAS(v, NEXT)) i++;\n}",
    "boolean won = false;\nwhile (!won) {\nT v = GET;\nwon = CAS(v, NEXT);\n}",
    "T v;\ndo {\nv = read();\n} while (!swap(v, NEXT));\nnote(v);",
    "while (true) {\nT v = GET;\nif (v % 2 == 0 && CAS(v, v + 1)) break;\n}\nnote(plain++);\nSET(GET + 1);",
    "note(again());",
)
FLAWED_LOOPS = {
    "failures in a local": loop("int failures = 0;", failed="failures++;", after="note(failures);"),
    "rounds in a local": loop("int rounds = 0;", "rounds++;", after="note(rounds);"),
    "failure as a flag": loop("boolean failed = false;", failed="failed = true;", after="note(failed ? 1 : 0);"),
    "failures in a static": loop(failed="plain++;"),
    "failures in a volatile": loop(failed="x = $;"),
    "failures in an atomic": loop(failed="spare.incrementAndGet();"),
    "failures in an object": loop("Box own = new Box();", failed="own.value++;", after="note(own.value);"),
    "rounds in an object": loop("Box own = new Box();", "own.value++;", after="note(own.value);"),
    "values in an array": loop(
        "int[] own = new int[2];", "own[(int) (v % 2)] = 1;", after="note(own[0] * 2 + own[1]);"
    ),
    "values in a list": loop("var own = new java.util.ArrayList<Object>();", "own.add(v);", after="note(own.size());"),
    "failures in a thread local": loop(failed="local.set(1);", after="note(local.get());"),
    "failure interrupts": loop(
        failed="Thread.currentThread().interrupt();", after="note(Thread.interrupted() ? 1 : 0);"
    ),
    "failure initialises a class": loop(failed="int unused = Lazy.ONE;"),
    "failure throws": loop(failed=THROW),
    "failure parks": loop(failed="LockSupport.park();"),
    "failure spins for ever": "T v = GET;\nwhile (!CAS(v, NEXT)) Thread.onSpinWait();",
    "first value": loop("long first = -1;", "if (first < 0) first = v;", after="note(first);"),
    "earlier value": loop("long earlier = -1;", failed="earlier = v;", after="note(earlier);"),
    "least value": loop("long least = 200;", "least = Math.min(least, v);", after="note(least);"),
    "first read kept": "T first = GET, v = first;\nwhile (!CAS(v, NEXT)) v = GET;\nnote(first);",
    "stale update": "T v = GET, value = NEXT;\nwhile (!CAS(v, value)) v = GET;",
    "once": "T v = GET;\nCAS(v, NEXT);",
    "once, noted": "T v = GET;\nnote(CAS(v, NEXT) ? 1 : 0);",
    "twice": "for (int i = 0; i < 2; i++) {\nT v = GET;\nif (CAS(v, NEXT)) break;\n}",
    "until it fails": "for (int i = 0; i < 2; i++) {\nT v = GET;\nif (!CAS(v, NEXT)) break;\n}",
    "another second try": "T v = GET;\nif (!CAS(v, NEXT)) {\ndo {\nv = GET;\n} while (!CAS(v, v % 7 + 50));\n}",
    "constant expected": "while (true) {\nT v = GET;\nif (v > 2 || CAS(ONE, v + 20) || CAS(v, NEXT)) break;\n}",
    "other expected": "while (true) {\nT v = GET;\nif (v > 0 || CAS(v + 1, v + 30)) break;\n}",
    "other variable read": "T v = GET;\nwhile (!CAS(v, NEXT)) {\nv = GET;\nnote(x);\n}",
    "other variable ends it": loop(failed="if (x == 0) break;"),
    "other variable swapped": "while (true) {\nT v = GET;\n"
    "if (spare.compareAndSet(0, (int) (v + 1)) || v >= 0) break;\n}",
    "other element": "for (int i = 0; ; i = 1) {\nint v = slots.get(1 - i);\n"
    "if (slots.compareAndSet(1 - i, v, NEXT)) break;\n}",
    "effect in a read helper": "int[] calls = {0};\nT v;\n"
    "do {\nv = countedRead(calls);\n} while (!CAS(v, NEXT));\nnote(calls[0]);",
    "effect in a swap helper": "T v;\ndo {\nv = read();\n} while (!countedSwap(v, NEXT));",
    "depth of recursion": "note(deeper());",
    "volatile write between": loop(between="x = (int) (v + 1);"),
    "plain write between": loop(between="plain = (int) (v + 1);"),
    "volatile read between": loop("int got = 0;", "got = x;", after="note(got);"),
    "plain read between": loop("int got = 0;", "got = plain;", after="note(got);"),
    "second read between": loop("long got = 0;", "got = GET - v;", after="note(got);"),
    "exception between": loop(between="if (v == 1) " + THROW),
    "caught between": loop(between="try { long unused = 1 / v; } catch (ArithmeticException e) { noted++; }"),
    "choice between": loop(between="if (v == 0 && Verify.getBoolean()) noted++;"),
    "lock between": loop(between="synchronized (monitor) { plain++; }"),
}
# What other threads do to the variable, among them changes that are undone again.
MEDDLING = (
    "SET(ONE);",
    "note(GET);",
    "T old = GET;\nSET(old + 1);\nx = #;\nSET(old);",
    "x = #;\nSET(ONE);\nplain = #;",
)

UPDATES = (
    "note(ATOM.updateAndGet(v -> NEXT));",
    "ATOM.getAndUpdate(v -> NEXT);",
    "note(ATOM.accumulateAndGet(ARGUMENT, (v, by) -> NEXT + by));",
    "note(ATOM.getAndAccumulate(ARGUMENT, Math::max));",
)
FLAWED_UPDATES = {
    "function counts": "int[] calls = {0};\nATOM.updateAndGet(v -> { calls[0]++; return NEXT; });\nnote(calls[0]);",
    "function uses its count": "int[] calls = {0};\nATOM.updateAndGet(v -> NEXT + calls[0]++);",
    "function writes": "ATOM.updateAndGet(v -> { plain += v + 1; return NEXT; });",
    "function adds": "ATOM.updateAndGet(v -> { spare.incrementAndGet(); return NEXT; });",
    "function reads": "ATOM.updateAndGet(v -> NEXT + x);",
    "function reads the same": "ATOM.updateAndGet(v -> NEXT + ATOM.get() % 2);",
    "function throws": "ATOM.updateAndGet(v -> 7 / (v - 1));",
}


def push(between: str = "node.next = old;", after: str = "") -> str:
    rounds = f"do {{\nold = top.get();\n{between}\n}} while (!top.compareAndSet(old, node));"
    return f"Box node = new Box(), old;\nnode.value = #;\n{rounds}\n{after}"


POP = "Box old;\ndo {\nold = top.get();\n} while (old != null && !top.compareAndSet(old, old.next));\n"
STACK = (
    push(),
    push("node = new Box();\nnode.value = $;\nnode.next = old;"),
    POP + "note(old == null ? 0 : old.value);",
)
FLAWED_STACK = {
    "link on one path": push("if (old != null) node.next = old;"),
    "mark on one path": push("node.next = old;\nif (old == null) node.value = 50;"),
    "rounds in the node": push("node.next = old;\nnode.value += 10;"),
    "earlier link read": push("if (node.next != null) node.value = 60;\nnode.next = old;"),
    "node known before": push("published = node;\nnode.next = old;"),
    "write to the old top": push("node.next = old;\nif (old != null) old.value += 10;"),
    "nodes reused": "Box first = top.get();\n" + POP + "if (old != null) {\nBox node = old;\n"
    "top.set(null);\nnode.next = null;\ntop.compareAndSet(null, node);\n}",
    "link cleared": POP + "if (old != null) old.next = null;",
}


def generate(seed: int) -> Program:
    sketch = Sketch("retries", seed, MEMBERS, 0.2)
    kind = sketch.pick("loops", "loops", "loops", "loops", "functions", "stack")
    functions = {name: VARIABLES[name] for name in ("AtomicInteger", "AtomicLong", "AtomicReference")}
    type_name, get, cas, write = sketch.feature(functions if kind == "functions" else VARIABLES)
    one = "1L" if type_name == "long" else "1"
    words = {"T": type_name, "GET": get, "CAS(": cas, "SET(": write, "NEXT": NEXT, "ONE": one}
    words |= {"ATOM": get.partition(".")[0], "ARGUMENT": "$"}

    def fill(snippet: str) -> str:
        return re.sub(r"(?<![.\w])[A-Z]+\b\(?", lambda word: words.get(word[0], word[0]), snippet)

    sketch.members |= {name: fill(helper) for name, helper in HELPERS.items()}
    tables = {"loops": (LOOPS, FLAWED_LOOPS), "functions": (UPDATES, FLAWED_UPDATES), "stack": (STACK, FLAWED_STACK)}
    sound, flawed = tables[kind]
    workers = [1, 2, 3] if not sketch.is_small and sketch.chance(0.5) else [1, 2]
    for thread in workers:
        for _ in range(2 if len(workers) == 2 and not sketch.is_small and sketch.chance(0.5) else 1):
            sketch.give(thread, fill(sketch.choose(sound)))
    if kind == "stack":
        sketch.features = ["stack"]
        sketch.setup += [push()] * sketch.random.randint(0, 2)
    if sketch.defeated:
        snippet = fill(sketch.feature(flawed))
        for thread in sketch.random.sample(workers, sketch.choose((1, 1, 2))):
            sketch.hands[thread][0] = snippet
    if sketch.chance(0.4):
        at_stack = (
            "top.set(null);",
            "note(contents());",
            "Box seen = published;\nnote(seen == null || seen.next == null ? 0 : 1);",
        )
        meddling = sketch.choose(at_stack if kind == "stack" else (*MEDDLING, "note(x);", "note(plain);", "x = #;"))
        sketch.slip(sketch.choose([0, *workers]), fill(meddling))
    sketch.finals += ["contents()"] if kind == "stack" else [get, "x", "plain", "spare.get()", "slots.get(0)"]
    return sketch.finish()
