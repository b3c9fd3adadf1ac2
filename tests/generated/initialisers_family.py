"""Programs with classes that are initialised lazily, to find an initialiser that is hoisted and should not be."""

from draft import Draft, Lines, Operation, Program, always, block, see


def statement(draft: Draft, other: str) -> Lines:
    """About half of them leave the initialiser self-contained."""
    own = [
        [f"value += {draft.value()};"],
        ["table[0] = value + 1;"],
        [f"value += String.valueOf({draft.value() * 37}).length();"],
        ["value += table.clone().length;"],
    ]
    outward = [
        ["value += x;"],
        ["x = 1 - x;"],
        [f"value += {other}.value;"],
        [f"{other}.table[0] = 2;"],
        [f"value += {other}.one();"],
        [f"new {other}();"],
        block("synchronized (String.class)", ["value++;"]),
        ['value += Thread.currentThread().getName().equals("t1") ? 1 : 0;'],
        ["value = 4 / value;"],
    ]
    return draft.random.choice(own if draft.chance(0.6) else outward)


def uses(draft: Draft, name: str) -> list[Operation]:
    def attempt(*body: str) -> Operation:
        return always("try {", *body, "} catch (LinkageError failure) {", see("9"), "}")

    return [
        attempt(see(f"{name}.value % 9")),
        attempt(see(f"{name}.table[0] % 9")),
        attempt(f"{name}.{draft.pick('value', 'table[0]')}++;"),
        attempt(*block("synchronized (String.class)", [see(f"{name}.one()")])),
    ]


def generate(seed: int) -> Program:
    draft = Draft("initialisers", seed, 0.2)
    draft.add_cell("x", "static int x;")
    names = ["First", "Second", "Third"][: draft.random.randint(2, 3)]
    operations: list[Operation] = [always("x++;")]
    for index, name in enumerate(names):
        others = [other for other in names if other != name]
        parent = f" extends {draft.pick(*names[:index])}" if index and draft.chance(0.3) else ""
        body = [line for _ in range(draft.random.randint(1, 2)) for line in statement(draft, draft.pick(*others))]
        members = ["static int value;", "static final int[] table = new int[1];", *block("static", body)]
        members += block("static int one()", ["return 1;"])
        draft.declare("\n".join(block(f"static class {name}{parent}", members)))
        operations += uses(draft, name)
    return draft.finish(["initialisers"], draft.deal(operations, [4 if draft.threads == 2 else 2] * draft.threads))
