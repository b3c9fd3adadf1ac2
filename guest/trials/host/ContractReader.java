package cupper.trials;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the contracts in the JSON of {@code cupper infer}, of this release or an earlier one. */
final class ContractReader {
    /** Whether the method's JSON says which references are only alike. */
    private final boolean marksAlike;

    private ContractReader(Object method) {
        marksAlike = Json.member(method, "pure_proved") != null;
    }

    /** In the order of the result's methods. */
    static List<Contract> all(Object result) {
        Map<String, Object> classes = new HashMap<>();
        for (Object owner : Json.list(result, "classes")) classes.put(Json.text(owner, "name"), owner);
        List<Contract> contracts = new ArrayList<>();
        for (Object method : Json.list(result, "methods"))
            contracts.add(read(method, classes.get(Json.text(method, "class"))));
        return contracts;
    }

    static Contract read(Object method, Object owner) {
        Contract contract = new Contract(name(method, "class"), name(method, "returns"), name(method, "name"));
        for (Object parameter : Json.list(method, "parameters")) {
            contract.parameterTypes.add(name(parameter, "type"));
            contract.parameterNames.add(name(parameter, "name"));
        }
        for (String invariant : Json.texts(owner, "invariants")) contract.invariant(Lexer.brief(invariant));
        for (String invariant : Json.texts(owner, "until_overflow")) contract.untilOverflow.add(Lexer.brief(invariant));
        contract.isPure = Json.isTrue(method, "pure");
        contract.requires = expression(method, "requires");
        ContractReader reader = new ContractReader(method);
        for (Object item : Json.list(method, "cases")) contract.cases.add(reader.readCase(item));
        return contract;
    }

    /** What the code alone says of inputs that the tests did not have, with the duty as a case that throws. */
    static Contract untested(Object method) {
        Contract contract = read(method, null);
        contract.cases.clear();
        contract.isPure = false;
        contract.requires = null;
        ContractReader reader = new ContractReader(method);
        for (Object item : Json.list(method, "untested")) contract.cases.add(reader.readCase(item));
        String duty = expression(method, "duty");
        if (duty == null || duty.equals("true") || "false".equals(Json.text(method, "uncovered"))) return contract;
        contract.when("!(" + duty + ")").raises(Contract.SOMETHING);
        contract.cases.get(contract.cases.size() - 1).isProved = Json.isTrue(method, "duty_proved");
        return contract;
    }

    private static String name(Object object, String key) {
        return Json.text(object, key) == null ? null : Lexer.unescaped(Json.text(object, key));
    }

    private static String expression(Object object, String key) {
        return Json.text(object, key) == null ? null : Lexer.brief(Json.text(object, key));
    }

    private Contract.Case readCase(Object json) {
        Contract.Case item = new Contract.Case(expression(json, "when"));
        item.thrown = name(json, "throws");
        if (item.thrown == null && (Json.member(json, "result") != null || Json.member(json, "fresh") != null)) {
            item.result = value(json, "result");
        }
        for (Object write : Json.list(json, "writes")) item.writes.add(write(write, "target"));
        for (String call : Json.texts(json, "calls")) item.calls.add(Lexer.brief(call));
        item.isProved = Json.isTrue(json, "proved");
        return item;
    }

    private Write write(Object json, String key) {
        Write write = new Write(expression(json, key), value(json, "value"));
        Object range = Json.member(json, "range");
        if (range == null) return write;
        String when = expression(range, "when");
        return write.over(
                name(range, "index"), expression(range, "from"), expression(range, "to"), when == null ? "true" : when);
    }

    private Value value(Object json, String key) {
        String expression = expression(json, key);
        if (Json.text(json, "fresh") == null) {
            return Json.isTrue(json, "alike") || !marksAlike && mayMakeObject(expression) ? Value.alike(expression)
                                                                                          : Value.same(expression);
        }
        Value value = Value.fresh(name(json, "fresh"), expression);
        for (Object field : Json.list(json, "fields")) {
            Write part = write(field, "name");
            // A field that a subclass hides comes first, and its name means the other.
            value.parts.removeIf(hidden -> hidden.target.equals(part.target));
            if (part.target != null) value.parts.add(part);
        }
        for (Object content : Json.list(json, "contents")) value.parts.add(write(content, "target"));
        return value;
    }

    private static boolean mayMakeObject(String expression) {
        return expression != null
                && (expression.contains("(") || expression.contains("+") || expression.contains("new "));
    }
}
