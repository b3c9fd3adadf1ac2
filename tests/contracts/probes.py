"""Writes a report's clauses, and its JSON, into the classes that they are about, as methods that Probe.java calls."""
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from jml import java, last_call, split, substituted, values_of

Json = dict[str, Any]


@dataclass
class Report:
    """One run of infer on one case."""
    text: str
    result: Json
    invariants: dict[str, list[str]] = field(default_factory=dict)
    contracts: list[list[str]] = field(default_factory=list)  # for each of result["methods"]: signature, then clauses

    def __post_init__(self) -> None:
        # The JSON's variable for what it catches has the name of the probes' Trial.
        self.result = json.loads(re.sub(r"\$t(?=\) \{|\.getClass)", "$caught", json.dumps(self.result)))
        for line in unwrapped(self.text):
            if line.startswith("class "):
                invariants = self.invariants.setdefault(line.split()[1], [])
            elif line.startswith("  invariant "):
                invariants.append(line.removeprefix("  invariant "))
            elif line.startswith("    "):
                self.contracts[-1].append(line.strip())
            elif line.startswith("  "):
                self.contracts.append([line.strip()])


def unwrapped(text: str) -> list[str]:
    lines: list[str] = []
    for line in text.splitlines():
        rest = line.strip()
        if not line.startswith(" " * 8):
            lines.append(line)
        elif rest.startswith("// ") and len(split(lines[-1], "//")) > 1:
            lines[-1] += rest[2:] if rest[3] != "." else rest[3:]
        else:
            lines[-1] += rest if rest.startswith(".") else f" {rest}"
    return lines


def check(clause: str, premise: str, conclusion: str, kind: str = "check") -> str:
    return f"$t.{kind}({json.dumps(clause)}, () -> {premise}, () -> {conclusion});"


def at_entry(condition: str) -> str:
    return f"$t.old($t.back(), {java(condition)})"


def holds(condition: str) -> str:
    return f"$t.held(() -> {java(condition)})"


def spelled_out(clauses: list[str]) -> list[tuple[str, str]]:
    """Each clause but the `let` lines, with its code, in which their names are replaced."""
    names: dict[str, str] = {}
    found = []
    for clause in clauses:
        code = re.sub(r"^// no (test reached|case for) (?!any input|the other inputs)", "open ", clause)
        code = split(code, "//")[0]
        if code.startswith("open "):
            code = re.sub(r"(?<! ): .*", "", code)
        for name, term in names.items():
            code = substituted(code, name, f"\\old({term})")
        if code.startswith("let "):
            name, _, term = code.removeprefix("let ").partition(" = ")
            names[name] = term
        elif code:
            found.append((clause, code))
    return found


def throw_checks(clause: str, code: str, otherwise: str) -> list[tuple[str, str]]:
    """For each class, the condition and its check."""
    code, *state = split(code, ", with ")
    code, *condition = split(code, " when ")
    code, *source = split(code, " from ")
    found = []
    for exception in split(code.removesuffix(" otherwise"), ","):
        passed_on = [f"\\throws({exception}, {call})" for call in source]
        applies = holds(" && ".join(f"({part})" for part in [*condition, *passed_on]) or "true")
        ends = " && ".join([f"$t.thrown.getClass() == {exception}.class", *map(java, state)])
        found.append((applies, check(clause, otherwise if code.endswith(" otherwise") else applies,
                                     f"$t.thrown != null && ($t.assumesCalls() || {ends})")))
    return found


def text_checks(clauses: list[str]) -> tuple[list[str], list[str]]:
    """The checks for any end of the call, and those for its normal end."""
    always, returning, required, thrown = [], [], "true", []
    returns = "$t.thrown == null || $t.assumesCalls()"
    for clause, code in spelled_out(clauses):
        keyword, _, rest = code.partition(" ")
        if keyword == "pure":
            always.append(check(clause, "true", "$t.unchanged()"))
        elif keyword == "requires":
            required = holds(rest)
            always.append(check(clause, f"!{required}", "$t.thrown != null"))
        elif keyword == "returns":
            always.append(check(clause, f"{required} && {holds(rest.removeprefix('when ') or 'true')}", returns))
        elif keyword == "ensures":
            *premise, conclusion = split(rest, "==>")
            applies = " && ".join([required, *map(holds, premise),
                                   *(f"$t.hasValue(() -> {java(value)})" for value in values_of(conclusion))])
            always.append(check(clause, applies, returns))
            returning.append(check(clause, f"{applies} && !$t.hasNaN()", java(conclusion)))
        elif keyword == "throws":
            for condition, test in throw_checks(clause, rest, " && ".join(f"!{c}" for c in [required, *thrown])):
                thrown.append(condition)
                always.append(test)
        elif keyword == "open":
            always.append(check(clause, f"{required} && {holds(rest)}", "!$t.claimsToReturn()"))
        else:
            raise ValueError(f"an unknown clause: {clause}")
    return always, returning


def observation(target: str) -> tuple[str, str, str]:
    """The receiver, the method's name and a supplier of the argument, for a target that is a call."""
    callee, argument = last_call(target)
    receiver, _, name = callee.rpartition(".")
    return receiver or "this", name, f"() -> {argument or 'null'}"


def over_range(write: Json, steps: str, wrap: Callable[[str], str] = str) -> str:
    if "range" not in write:
        return steps
    index, low, high, when = (write["range"][key] for key in ("index", "from", "to", "when"))
    return (f"IntStream.range({wrap(low)}, {wrap(high)}).filter({index} -> {wrap(when)})"
            f".forEach({index} -> {{ {steps} }});")


def observed_checks(holder: str | None, write: Json) -> str:
    """For a write to what a call observes; `holder` is a new object, else the target names the receiver."""
    receiver, name, argument = observation(write["target"])
    actual = f'Trial.observe({holder or f"$t.atEntry(() -> {receiver})"}, "{name}", $t.atEntry({argument}))'
    return over_range(write, value_checks(actual, write), at_entry)


def value_checks(actual: str, described: Json, key: str = "value") -> str:
    """What a case says of one value, and of the new objects that it leads to."""
    steps = []
    if key in described:
        steps.append(check(f"JSON {described[key]}", "true", f"$t.same({actual}, $t.atEntry(() -> {described[key]}))"))
    if "fresh" in described and key not in described:
        steps.append(check(f"JSON fresh {described['fresh']}", "true", f"$t.isFresh({actual})"))
    steps += [value_checks(f'Trial.member({actual}, "{member["name"]}")', member) for member in described.get("fields", [])]
    steps += [observed_checks(actual, write) for write in described.get("contents", []) if "target" in write]
    return " ".join(steps)


def case_checks(method: Json, case: Json) -> str:
    """What a Claim cannot predict by assignments."""
    steps = [value_checks("$t.result", case, "result")] if "fresh" in case else []
    for write in case["writes"]:
        if is_own(method, write):
            steps.append(value_checks(write["target"], write))
        elif write.get("target", "").endswith(")"):
            steps.append(observed_checks(None, write))
    return f"if ({holds(case['when'])}) {{ {' '.join(steps)} }}"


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
        step = "$c.vague(1);"
        if write.get("target", "").endswith(")"):
            receiver, _, argument = observation(write["target"])
            step = f"$c.observed({receiver}, {argument if last_call(write['target'])[1] else 'null'});"
        elif "value" in write:
            step = f"$c.write(() -> {write['target']} = Trial.cast({write['value']}));"
        lines.append(over_range(write, step))
    return f"if (Trial.holds(() -> {case['when']})) {{ {' '.join(lines)} }}"


def split_type_parameters(text: str) -> tuple[str, str]:
    end = next(at for at in range(1, len(text) + 1) if text.count("<", 0, at) == text.count(">", 0, at)) if text[:1] == "<" else 0
    return text[:end], text[end:].strip() or "void"


def method_probe(name: str, method: Json, contract: list[str], ideals: list[str]) -> str:
    signature, *clauses = contract
    is_constructor = method["name"] == "<init>"
    owner = re.split(r"[$.]", method["class"])[-1]
    names = [parameter["name"] for parameter in method["parameters"]]
    head, parameters = last_call(signature.removeprefix("static "))
    variables, returns = split_type_parameters(head.rpartition(" ")[0])
    declared = f", {parameters}" if parameters else ""
    call = f"{'new ' + owner if is_constructor else method['name']}({', '.join(names)})"
    always, returning = text_checks(clauses)
    always.append(check("requires in JSON", "true", f"{holds(method['requires'])} == $t.claimsToReturn()"))
    always.append(check("duty in JSON", f"!{holds(method['duty'])}", "$t.thrown != null"))
    returning += [case_checks(method, case) for case in method["cases"] if "throws" not in case]
    for ideal in ideals:
        *premise, conclusion = split(ideal.partition(": ")[2], "==>")
        throws = "\\throws" in conclusion
        applies = java(premise[0]) if premise else "true"
        (always if throws else returning).append(check(ideal, applies, java(conclusion), "ideal"))
    result = "" if returns == "void" else f"{returns} $result = Trial.cast($t.result);"
    body = f"{{ {call}; return null; }}" if returns == "void" and not is_constructor else call
    receiver = f"(({owner}) $t.result)." if is_constructor else ""
    lines = [f"{'static' if method['static'] or is_constructor else ''} {variables} void $try{name}(Trial $t{declared}) {{",
             *(claim(method, case) for case in method["cases"]), f"$t.call(() -> {body});", *always,
             f"if ($t.thrown == null) {receiver}$after{name}({', '.join(['$t', *names])});", "}",
             f"{'static' if method['static'] else ''} {variables} void $after{name}(Trial $t{declared}) {{", result, *returning, "}"]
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
                    members.append(method_probe(name, method, report.contracts[number], mine))
        opening = re.search(rf"^[\w ]*\b(enum {simple}\b[^;]*;|(class|record) {simple}\b[^{{]*{{)", source, re.M)
        if not opening:
            raise ValueError(f"no declaration of {simple}")
        source = source[:opening.end()] + "\n" + "\n".join(members) + source[opening.end():]
    # The report has simple names for what the JSON names in full.
    named = re.findall(r"\bjava(?:\.[a-z]+)+(?=\.[A-Z])", json.dumps([report.result for report in reports.values()]))
    return "".join(f"import {package}.*;" for package in sorted({"java.util", "java.util.stream", *named})) + source
