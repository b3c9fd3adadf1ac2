"""Turns the clauses of infer's report, and the `// ideal:` clauses of cases, into Java that a Trial can evaluate."""
import itertools
import re

LITERAL = r'"(?:\\.|[^"\\])*"' r"|'(?:\\.|[^'\\])+'"
ENDINGS = {"forall": ".allMatch({})", "exists": ".anyMatch({})", "sum": ".mapToLong({}).sum()",
           "product": ".mapToLong({}).reduce(1, (one$, two$) -> one$ * two$)",
           "min": ".map({}).min().orElse(Integer.MAX_VALUE)", "max": ".map({}).max().orElse(Integer.MIN_VALUE)"}
BOXES = {"int": "Integer", "char": "Character", **{name: name.title() for name in "boolean byte short long float double".split()}}
NUMBERS = itertools.count()


def masked(text: str) -> str:
    return re.sub(LITERAL, lambda found: "_" * len(found[0]), text)


def split(text: str, separator: str) -> list[str]:
    """At the separators outside brackets and literals."""
    pieces, depth, start, plain = [], 0, 0, masked(text)
    for at, letter in enumerate(plain):
        depth += (letter in "([{") - (letter in ")]}")
        if depth == 0 and at >= start and plain.startswith(separator, at):
            pieces.append(text[start:at].strip())
            start = at + len(separator)
    return [*pieces, text[start:].strip()]


def substituted(text: str, name: str, replacement: str) -> str:
    """Replaces a variable, and no member or method of that name."""
    for found in reversed(list(re.finditer(rf"(?<![\w.$\\]){re.escape(name)}(?![\w$(])", masked(text)))):
        text = text[:found.start()] + replacement + text[found.end():]
    return text


def last_call(text: str) -> tuple[str, str]:
    """What stands before the brackets that end the text, and what stands in them."""
    plain, at, depth = masked(text), len(text) - 1, 1
    while depth:
        at -= 1
        depth += (plain[at] == ")") - (plain[at] == "(")
    return text[:at], text[at + 1:-1]


def values_of(conclusion: str) -> list[str]:
    """The expressions that a conclusion gives as values outside quantifiers."""
    values = []
    for fact in split(conclusion, " && "):
        _, *right = split(fact, " == ")
        if right:
            values += right
        elif fact.endswith(")") and last_call(fact)[0].endswith((".equals", "\\alike")):
            values.append(split(last_call(fact)[1], ",")[-1])
    return [value for value in values if "\\result" not in value and not re.fullmatch(r"(this\.)?\w+", value)]


def fold(low: str, high: str, name: str, start: str, step: str) -> str:
    declaration, _, value = start.partition(" = ")
    kind, so_far = declaration.split()
    own = f"{so_far}${next(NUMBERS)}"
    return (f"(({kind}) Trial.<{BOXES.get(kind, kind)}>fold({java(low)}, {java(high)}, {java(value)}, ({own}$, {name}) -> "
            f"{{ {kind} {own} = {own}$; return {java(substituted(step, so_far, own))}; }}))")


def quantifier(keyword: str, inside: str) -> str:
    # A shared term may bring its own variable of the same name.
    given = split(inside, ";")[0].split()[-1]
    name = f"{given}${next(NUMBERS)}"
    _, limits, *start, body = split(substituted(inside, given, name), ";")
    lower, upper, *filters = split(limits, " && ")
    low = f"{lower.removesuffix(f'<= {name}')}" if lower.endswith(f"<= {name}") else f"{lower[:lower.rindex('<')]} + 1"
    high = f"{upper.removeprefix(f'{name} <=')} + 1" if upper.startswith(f"{name} <=") else upper.split("<", 1)[1]
    if keyword == "fold":
        return fold(low, high, name, start[0], body)
    stream = f"IntStream.range({java(low)}, {java(high)}).filter({name} -> {java(' && '.join(filters) or 'true')})"
    if keyword == "min" and body == name:  # the range may be all of int
        return f"{stream}.findFirst().getAsInt()"
    value = stream + ENDINGS[keyword].format(f"{name} -> {java(body)}")
    if keyword in ("sum", "product"):  # these have the type of their bodies
        return f"Trial.narrowed({value}, Trial.typeOf((int {name}) -> {java(body)}))"
    return value


def operands_of(call: str) -> str:
    """The receiver and the arguments, each after a comma."""
    callee, arguments = last_call(call)
    if callee == "\\old":
        return operands_of(arguments)
    receiver = callee.rpartition(".")[0]
    is_class = re.fullmatch(r"(new )?([a-z]+\.)*([A-Z]\w*\.?)*", receiver)
    return "".join(f", {java(operand)}" for operand in ["" if is_class else receiver, *split(arguments, ",")] if operand)


def operation(keyword: str, inside: str, whole: str) -> str:
    if keyword == "stored":
        return "(" + " && ".join(f"$t.same(this.{name}, {name})" for name in split(inside, ",")) + ")"
    if keyword == "copy":
        copy, original = split(inside, ",")
        changed = "".join(f', "{name}"' for name in re.findall(rf"{re.escape(copy)}\.(\w+)", whole))
        return f"$t.isCopy({java(copy)}, {java(original)}{changed})"
    if keyword == "throws":
        exception, call = split(inside, ",")
        return f"(Trial.outcome(() -> {java(call)}, null{operands_of(call)}) instanceof {exception})"
    forms = {"old": "$t.old($t.back(), {})", "fresh": "$t.isFresh({})", "written": "true",
             "alike": "$t.same({})",
             "returns": "(Trial.outcome(() -> {}) == null)"}
    return forms[keyword].format("" if keyword == "written" else java(inside))


def java(text: str) -> str:
    premise, *rest = split(text, "==>")
    if rest:
        return f"(!({java(premise)}) || ({java(' ==> '.join(rest))}))"
    found = re.search(r"\(\\(forall|exists|sum|product|min|max|fold) |\\(old|fresh|written|returns|throws|alike|copy|stored)\(",
                      masked(text))
    if not found:
        text = re.sub(r"\\throws (\w+)", r"$t.thrown instanceof \1", text)
        return text.replace("\\result", "$result").replace("\\nothing_written", "$t.unchanged()")
    plain, end, depth = masked(text), found.end(), 1
    while depth:
        depth += (plain[end] == "(") - (plain[end] == ")")
        end += 1
    inside = text[found.end():end - 1]
    middle = quantifier(found[1], inside) if found[1] else operation(found[2], inside, text)
    return f"{java(text[:found.start()])} {middle} {java(text[end:])}"
