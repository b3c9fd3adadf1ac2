package cupper.trials;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Writes contracts as JUnit tests, a class of them for each class. */
final class TestWriter {
    private static final String LIBRARY = "cupper.contracts";
    private static final String BASE = "InferredTest";
    private static final int WIDTH = 90;

    /** A constant in a class file holds 65,535 bytes at most. */
    private static final int LONGEST_CONSTANT = 16000;

    private final String junit;
    private final Set<String> factories = new TreeSet<>();
    private final StringBuilder out = new StringBuilder();

    private TestWriter(String junit) {
        this.junit = junit;
    }

    /** Gives the "files" by their paths, and the number of "tests". */
    static Object write(Object request) {
        Object json = Json.read(request);
        String junit = Json.isTrue(json, "junit4") ? "org.junit" : "org.junit.jupiter.api";
        Map<String, List<Contract>> classes = new LinkedHashMap<>();
        int tests = 0;
        for (Contract contract : ContractReader.all(Json.member(json, "result"))) {
            if (contract.cases.isEmpty() && !contract.isPure) continue;
            classes.computeIfAbsent(contract.owner, owner -> new ArrayList<>()).add(contract);
            tests++;
        }
        Map<Object, Object> files = Json.object();
        Set<String> taken = new HashSet<>();
        for (List<Contract> contracts : classes.values()) {
            String owner = contracts.get(0).owner;
            String home = Source.packageOf(owner);
            if (!Source.ascii(home).equals(home) || !home.replace(".", "").equals(identifier(home))) home = "";
            String name =
                    unique(home + capitalised(identifier(owner.substring(owner.lastIndexOf('.') + 1))), BASE, taken);
            files.put(name.replace('.', '/') + ".java",
                    new TestWriter(junit).testClass(home, name.substring(home.length()), contracts));
        }
        files.put(LIBRARY.replace('.', '/') + "/" + BASE + ".java",
                new TestWriter(junit).baseClass(Json.texts(json, "material")));
        return Json.written(Json.object("files", files, "tests", tests));
    }

    /** What is left of a name for a file of any system. */
    private static String identifier(String name) {
        StringBuilder kept = new StringBuilder();
        for (char letter : name.toCharArray()) {
            if (letter <= 'z' && (Character.isLetterOrDigit(letter) || letter == '_')) kept.append(letter);
        }
        return kept.length() > 0 && Character.isDigit(kept.charAt(0)) ? "_" + kept : kept.toString();
    }

    private static String capitalised(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private static String unique(String stem, String suffix, Set<String> taken) {
        String name = stem.isEmpty() || stem.endsWith(".") ? stem + "Class" + suffix : stem + suffix;
        for (int number = 2; !taken.add(name.toLowerCase(Locale.ROOT)); number++) name = stem + "_" + number + suffix;
        return name;
    }

    private String testClass(String home, String name, List<Contract> contracts) {
        Contract first = contracts.get(0);
        out.append("public class " + name + " extends " + BASE
                + " {\n    private static Contract contract(String signature) {\n");
        out.append("        return new Contract(" + Source.quoted(first.owner) + ", signature)");
        for (String invariant : first.invariants) clause(0, "invariant", literal(invariant));
        out.append(";\n    }\n");
        Set<String> taken = new HashSet<>();
        for (Contract contract : contracts) test(contract, unique(testName(contract, contracts), "", taken));
        StringBuilder head =
                new StringBuilder(home.isEmpty() ? "" : "package " + home.substring(0, home.length() - 1) + ";\n\n");
        for (String factory : factories) head.append("import static " + LIBRARY + ".Value." + factory + ";\n");
        head.append((factories.isEmpty() ? "" : "\n") + "import " + LIBRARY + ".Contract;\nimport " + LIBRARY + "."
                + BASE + ";\n");
        return head + "import " + junit + ".Test;\n\n" + out + "}\n";
    }

    private static String testName(Contract contract, List<Contract> contracts) {
        String name = "test"
                + (contract.name.equals(Members.CONSTRUCTOR) ? "Constructor" : capitalised(identifier(contract.name)));
        int namesakes = 0;
        for (Contract other : contracts) namesakes += other.name.equals(contract.name) ? 1 : 0;
        for (int i = 0; namesakes > 1 && i < contract.parameterTypes.size(); i++) {
            String type = contract.parameterTypes.get(i).replace("[]", "Array");
            name += capitalised(identifier(type.substring(Math.max(type.lastIndexOf('.'), type.lastIndexOf('$')) + 1)));
        }
        return name;
    }

    private void test(Contract contract, String name) {
        out.append("\n    @Test\n    public void " + name + "() {\n        check(contract("
                + literal(contract.signature()) + ")");
        if (contract.isPure) clause(0, "pure");
        boolean isOneCase = contract.cases.size() == 1 && contract.cases.get(0).when.equals(contract.requires);
        if (contract.requires != null && !contract.requires.equals("false") && !isOneCase)
            clause(0, "requires", literal(contract.requires));
        for (Contract.Case item : contract.cases) {
            clause(0, "when", literal(item.when));
            if (item.thrown != null) clause(1, "raises", literal(item.thrown));
            if (item.result != null) clause(1, "returns", value(item.result, 2));
            for (Write write : item.writes)
                clause(1, write.index == null ? "writes" : "writesEach", arguments(write, 2));
            for (String call : item.calls) clause(1, "ifReturns", literal(call));
        }
        out.append(");\n    }\n");
    }

    private static String line(int depth) {
        StringBuilder line = new StringBuilder("\n                ");
        for (int i = 0; i < depth; i++) line.append("    ");
        return line.toString();
    }

    private void clause(int depth, String name, String... arguments) {
        out.append(line(depth) + "." + name + "(" + String.join(", ", arguments) + ")");
    }

    private String arguments(Write write, int depth) {
        String range = write.index == null
                ? ""
                : String.join(", ", literal(write.index), literal(write.from), literal(write.to), literal(write.when))
                        + ", ";
        return range + literal(write.target) + ", " + value(write.value, depth);
    }

    private String value(Value value, int depth) {
        String factory = value.freshClass != null ? "fresh"
                : value.expression == null        ? "unknown"
                : value.isAlike                   ? "alike"
                                                  : "same";
        factories.add(factory);
        List<String> arguments = new ArrayList<>();
        if (value.freshClass != null) arguments.add(literal(value.freshClass));
        if (value.expression != null) arguments.add(literal(value.expression));
        String text = factory + "(" + String.join(", ", arguments) + ")";
        for (Write part : value.parts)
            text += line(depth) + (part.index == null ? ".with(" : ".withEach(") + arguments(part, depth + 1) + ")";
        return text;
    }

    /** A long one is broken before {@code &&} or {@code ||}. */
    private static String literal(String text) {
        if (text == null) return "null";
        int end = text.length() <= WIDTH ? -1
                                         : Math.max(text.lastIndexOf(" && ", WIDTH), text.lastIndexOf(" || ", WIDTH));
        if (end <= 0 && text.length() > WIDTH) end = text.indexOf(" && ", WIDTH);
        return end <= 0 ? Source.quoted(text)
                        : Source.quoted(text.substring(0, end)) + line(2) + "+ " + literal(text.substring(end));
    }

    private String baseClass(List<String> material) {
        boolean isFour = junit.equals("org.junit");
        String assumptions = isFour ? "Assume" : "Assumptions";
        String first = isFour ? "BeforeClass" : "BeforeAll";
        out.append("package " + LIBRARY + ";\n\nimport " + junit + "." + assumptions + ";\nimport " + junit + "."
                + first + ";\n\n"
                + "/** Checks contracts on fresh inputs. The properties cupper.seed and cupper.trials choose which, and how many. */\n"
                + "public abstract class " + BASE + " {\n"
                + "    /** The program's classes, and the plain arguments of some calls that its own tests made. */\n"
                + "    private static final String[] MATERIAL = {\n        \"\"");
        int length = 0;
        for (String line : material) {
            length += line.length() + 1;
            out.append(length > LONGEST_CONSTANT ? ",\n        " : "\n                + ")
                    .append(Source.quoted(line + "\n"));
            if (length > LONGEST_CONSTANT) length = line.length() + 1;
        }
        out.append("\n    };\n\n    protected " + BASE + "() {}\n\n    @" + first
                + "\n    public static void needsRealJvm() {\n"
                + "        skipFor(System.getProperty(\"java.vm.name\").equals(\"cupper\") ? \"cupper starts no processes\" : null);\n    }\n\n"
                + "    protected final void check(Contract contract) {\n        skipFor(Checker.check(getClass(), contract, MATERIAL));\n    }\n\n"
                + "    private static void skipFor(String reason) {\n"
                + "        " + assumptions + ".assumeTrue("
                + (isFour ? "reason, reason == null" : "reason == null, reason") + ");\n    }\n}\n");
        return out.toString();
    }
}
