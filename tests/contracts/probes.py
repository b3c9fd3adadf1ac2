"""Writes a report's clauses, and its JSON, into the classes that they are about, as methods that Probe.java calls."""
import json
import re
from dataclasses import dataclass, field
from typing import Any

from jml import java, split

Json = dict[str, Any]


@dataclass
class Report:
    """One run of infer on one case."""
    text: str
    result: Json
    invariants: dict[str, list[str]] = field(default_factory=dict)
    clauses: list[list[str]] = field(default_factory=list)  # for each of result["methods"]

    def __post_init__(self) -> None:
        for line in self.text.splitlines():
            if line.startswith("class "):
                invariants = self.invariants.setdefault(line.split()[1], [])
            elif line.startswith("  invariant "):
                invariants.append(line.removeprefix("  invariant "))
            elif line.startswith("    "):
                self.clauses[-1].append(line.strip())
            elif line.startswith("  "):
                self.clauses.append([])


def check(clause: str, premise: str, conclusion: str, kind: str = "check") -> str:
    return f"$t.{kind}({json.dumps(clause)}, () -> {premise}, () -> {conclusion});"


def at_entry(condition: str) -> str:
    return f"$t.old($t.back(), {java(condition)})"


def text_checks(clauses: list[str]) -> tuple[list[str], list[str]]:
    """The checks for any end of the call, and those for its normal end."""
    always, returning, required = [], [], "true"
    for clause in clauses:
        keyword, _, rest = split(clause, "//")[0].partition(" ")
        if keyword == "pure":
            always.append(check(clause, "true", "$t.unchanged()"))
        elif keyword == "requires":
            required = at_entry(rest)
            always.append(check(clause, required, "$t.thrown == null || $t.assumesCalls()"))
        elif keyword == "ensures":
            *premise, conclusion = split(rest, "==>")
            applies = " && ".join([required, "!$t.hasNaN()", *(f"({java(part)})" for part in premise)])
            returning.append(check(clause, applies, java(conclusion)))
        elif keyword == "throws":
            exception, _, condition = rest.partition(" when ")
            condition, *state = split(condition, ", with ")
            ends = " && ".join([f"$t.thrown.getClass() == {exception}.class", *map(java, state)])
            always.append(check(clause, at_entry(condition), f"$t.thrown != null && ($t.assumesCalls() || {ends})"))
        elif keyword:
            raise ValueError(f"an unknown clause: {clause}")
    return always, returning


def is_own(method: Json, write: Json) -> bool:
    return method["name"] == "<init>" and write.get("target", "").startswith("this.")


def claim(method: Json, case: Json) -> str:
    lines = [f"Trial.Claim $c = $t.claim({json.dumps(case['when'])}, {json.dumps(case.get('throws'))}, "
             f"{json.dumps(bool(case['calls']))});"]
    if "result" in case:
        lines.append(f"$c.result(() -> {case['result']});")
    for write in case["writes"]:
        if is_own(method, write):
            continue
        step = f"$c.write(() -> {write['target']} = Trial.cast({write['value']}));" if "value" in write else "$c.vague(1);"
        if "range" in write:
            index, low, high, when = (write["range"][key] for key in ("index", "from", "to", "when"))
            step = f"IntStream.range({low}, {high}).filter({index} -> {when}).forEach({index} -> {{ {step} }});"
        lines.append(step)
    return f"if (Trial.holds(() -> {case['when']})) {{ {' '.join(lines)} }}"


def method_probe(name: str, method: Json, clauses: list[str], ideals: list[str]) -> str:
    is_constructor = method["name"] == "<init>"
    owner = re.split(r"[$.]", method["class"])[-1]
    names = [parameter["name"] for parameter in method["parameters"]]
    declared = "".join(f", {p['type'].replace('$', '.')} {p['name']}" for p in method["parameters"])
    call = f"{'new ' + owner if is_constructor else method['name']}({', '.join(names)})"
    always, returning = text_checks(clauses)
    always.append(check("requires in JSON", "true", f"Trial.holds(() -> {at_entry(method['requires'])}) == $t.claimsToReturn()"))
    for case in method["cases"]:
        returning += [check(write["target"], at_entry(case["when"]), f"$t.same({write['target']}, {at_entry(write['value'])})")
                      for write in case["writes"] if is_own(method, write) and "value" in write]
    for ideal in ideals:
        *premise, conclusion = split(ideal.partition(": ")[2], "==>")
        throws = "\\throws" in conclusion
        applies = java(premise[0]) if premise else "true"
        (always if throws else returning).append(check(ideal, applies, java(conclusion), "ideal"))
    returns = method["returns"].replace("$", ".")
    result = "" if returns == "void" else f"{returns} $result = Trial.cast($t.result);"
    body = f"{{ {call}; return null; }}" if returns == "void" and not is_constructor else call
    receiver = f"(({owner}) $t.result)." if is_constructor else ""
    lines = [f"{'static' if method['static'] or is_constructor else ''} void $try{name}(Trial $t{declared}) {{",
             *(claim(method, case) for case in method["cases"]), f"$t.call(() -> {body});", *always,
             f"if ($t.thrown == null) {receiver}$after{name}({', '.join(['$t', *names])});", "}",
             f"{'static' if method['static'] else ''} void $after{name}(Trial $t{declared}) {{", result, *returning, "}"]
    return "\n".join(lines)


def invariants_probe(name: str, conditions: dict[str, str]) -> str:
    tests = "".join(f"if (!Trial.holds(() -> {java(condition)})) $broken.add({json.dumps(label)});\n"
                    for label, condition in conditions.items())
    return (f"private java.util.List<String> {name}() {{ java.util.List<String> $broken = new java.util.ArrayList<>();\n"
            f"{tests}return $broken; }}")


def with_probes(source: str, reports: dict[str, Report], subject: str, ideals: list[str]) -> str:
    """`ideals` are about the class `subject`, and are held against the first report."""
    first = next(iter(reports.values()))
    for owner in first.result["classes"]:
        simple = re.split(r"[$.]", owner["name"])[-1]
        own = ideals if simple == subject else []
        printed = [split(line, "//")[0] for line in first.invariants[owner["name"]] if "overflows" not in line]
        members = [invariants_probe("$invariants", {text: text for text in [*printed, *owner["invariants"]]}),
                   invariants_probe("$ideals", {i: i.partition(": ")[2] for i in own if i.startswith("invariant: ")})]
        for label, report in reports.items():
            for number, method in enumerate(report.result["methods"]):
                mine = [ideal for ideal in own if report is first and ideal.startswith(method["name"] + ": ")]
                name = f"${label}${number}${method['name'].strip('<>')}"
                if method["class"] == owner["name"]:
                    members.append(method_probe(name, method, report.clauses[number], mine))
        opening = re.search(rf"^[\w ]*\b(enum {simple}\b[^;]*;|(class|record) {simple}\b[^{{]*{{)", source, re.M)
        if not opening:
            raise ValueError(f"no declaration of {simple}")
        source = source[:opening.end()] + "\n" + "\n".join(members) + source[opening.end():]
    return "import java.util.stream.IntStream;\n" + source
