package cupper.trials;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The contracts of one version of a program. */
final class Version {
    final List<Contract> contracts;
    private final Map<String, Contract> byKey = new HashMap<>();
    private final Map<String, List<Contract>> byFile = new HashMap<>();
    private final Map<Contract, Object> json = new IdentityHashMap<>();

    Version(Object result) {
        contracts = ContractReader.all(result);
        for (int i = 0; i < contracts.size(); i++) {
            Contract contract = contracts.get(i);
            byKey.put(contract.key(), contract);
            byFile.computeIfAbsent(outermost(contract.owner), name -> new ArrayList<>()).add(contract);
            json.put(contract, Json.list(result, "methods").get(i));
        }
    }

    private static String outermost(String className) {
        int mark = className.indexOf('$', className.lastIndexOf('.') + 2);
        return mark < 0 ? className : className.substring(0, mark);
    }

    /** Null if there is none. */
    Contract contract(String key) {
        return byKey.get(key);
    }

    /** Those of all classes that share a top-level class with this one. */
    List<Contract> beside(String className) {
        return byFile.getOrDefault(outermost(className), Collections.emptyList());
    }

    Object json(Contract contract) {
        return json.get(contract);
    }

    /** All that its cases say, piece by piece. */
    static List<String> texts(Contract contract) {
        List<String> texts = new ArrayList<>();
        for (Contract.Case item : contract.cases) {
            Collections.addAll(texts, item.when, "throws " + item.thrown);
            if (item.result != null) add(item.result, texts);
            for (Write write : item.writes) add(write, texts);
            for (String call : item.calls) texts.add("calls " + call);
        }
        return texts;
    }

    private static void add(Value value, List<String> texts) {
        Collections.addAll(texts, value.expression == null ? "?" : value.expression,
                "fresh " + value.freshClass + " " + value.parts.size());
        for (Write part : value.parts) add(part, texts);
    }

    private static void add(Write write, List<String> texts) {
        texts.add(write.target == null ? "?" : write.target);
        if (write.index != null) Collections.addAll(texts, write.index, write.from, write.to, write.when);
        add(write.value, texts);
    }

    static boolean sayTheSame(Contract first, Contract second) {
        return first.parameterNames.equals(second.parameterNames) && texts(first).equals(texts(second));
    }

    /** Whether the tests reached behaviour that the contract does not pin down. */
    boolean leavesOpen(Contract contract) {
        boolean isOpen = contract.cases.isEmpty() || !Json.list(json(contract), "gaps").isEmpty();
        isOpen |= hasPartialObject(Json.list(json(contract), "cases"));
        boolean hasResult = !contract.returns.equals("void");
        for (Contract.Case item : contract.cases) {
            isOpen |= hasResult && item.thrown == null && (item.result == null || isVague(item.result));
            for (Write write : item.writes) isOpen |= write.target == null || isVague(write.value);
            for (String call : item.calls) isOpen |= item.thrown == null && call.endsWith("(...)");
        }
        return isOpen;
    }

    private static boolean hasPartialObject(List<?> holders) {
        for (Object holder : holders) {
            if (Json.isTrue(holder, "partial")) return true;
            for (String parts : new String[] {"writes", "fields", "contents"}) {
                if (hasPartialObject(Json.list(holder, parts))) return true;
            }
        }
        return false;
    }

    private static boolean isVague(Value value) {
        if (value.expression != null) return false;
        boolean isVague = value.parts.isEmpty();
        for (Write part : value.parts) isVague |= isVague(part.value);
        return isVague;
    }
}
