"""Turns the clauses of infer's report, and the `// ideal:` clauses of cases, into Java that a Trial can evaluate."""
import re

LITERAL = r'"(?:\\.|[^"\\])*"' r"|'(?:\\.|[^'\\])+'"
ENDINGS = {"forall": ".allMatch({})", "exists": ".anyMatch({})", "sum": ".mapToLong({}).sum()",
           "product": ".mapToLong({}).reduce(1, (one$, two$) -> one$ * two$)",
           "min": ".map({}).min().orElse(Integer.MAX_VALUE)", "max": ".map({}).max().orElse(Integer.MIN_VALUE)"}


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


def quantifier(keyword: str, inside: str) -> str:
    declaration, limits, body = split(inside, ";")
    name = declaration.split()[-1]
    lower, upper, *filters = split(limits, " && ")
    low = f"{lower.removesuffix(f'<= {name}')}" if lower.endswith(f"<= {name}") else f"{lower[:lower.rindex('<')]} + 1"
    high = f"{upper.removeprefix(f'{name} <=')} + 1" if upper.startswith(f"{name} <=") else upper.split("<", 1)[1]
    stream = f"IntStream.range({java(low)}, {java(high)}).filter({name} -> {java(' && '.join(filters) or 'true')})"
    if keyword == "min" and body == name:  # the range may be all of int
        return f"{stream}.findFirst().getAsInt()"
    value = stream + ENDINGS[keyword].format(f"{name} -> {java(body)}")
    if keyword in ("sum", "product"):  # these have the type of their bodies
        return f"Trial.narrowed({value}, Trial.typeOf((int {name}) -> {java(body)}))"
    return value


def operation(keyword: str, inside: str) -> str:
    if keyword == "throws":
        exception, call = split(inside, ",")
        return f"(Trial.outcome(() -> {java(call)}) instanceof {exception})"
    forms = {"old": "$t.old($t.back(), {})", "fresh": "$t.isFresh({})", "written": "true",
             "returns": "(Trial.outcome(() -> {}) == null)"}
    return forms[keyword].format(java(inside))


def java(text: str) -> str:
    premise, *rest = split(text, "==>")
    if rest:
        return f"(!({java(premise)}) || ({java(' ==> '.join(rest))}))"
    found = re.search(r"\(\\(forall|exists|sum|product|min|max) |\\(old|fresh|written|returns|throws)\(", masked(text))
    if not found:
        text = re.sub(r"\\throws (\w+)", r"$t.thrown instanceof \1", text)
        return text.replace("\\result", "$result").replace("\\nothing_written", "$t.unchanged()")
    plain, end, depth = masked(text), found.end(), 1
    while depth:
        depth += (plain[end] == "(") - (plain[end] == ")")
        end += 1
    inside = text[found.end():end - 1]
    middle = quantifier(found[1], inside) if found[1] else operation(found[2], inside)
    return f"{java(text[:found.start()])} {middle} {java(text[end:])}"
