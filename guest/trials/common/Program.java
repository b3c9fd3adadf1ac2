package cupper.trials;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What inputs are made from: a program's classes, the arguments that its tests passed, and the literals in its code.
 */
final class Program {
    /** In place of a recorded argument that is no plain value. */
    static final Object UNRECORDED = new Object();

    static final String SHUNNED = "!";

    /** Set by whatever has kept the program from doing as it would; to the name of the method. */
    static volatile String refused;

    final Members members;
    final Makers makers;

    /**
     * The keys of the methods that have taken too long or too much memory for large numbers. One that has done so for
     * small ones has {@link #SHUNNED} before its key, and makes no more inputs.
     */
    final Set<String> tamed = new HashSet<>();

    private final Map<String, List<String>> recordedText = new HashMap<>();
    private final Map<Executable, List<Object[]>> recorded = new HashMap<>();
    private final Map<Class<?>, ClassBytes> files = new HashMap<>();

    /** Each line is a class's name, or a method's key with a tab before each argument of one call. */
    Program(ClassLoader loader, List<String> material) {
        members = new Members(loader);
        List<String> classes = new ArrayList<>();
        for (String line : material) {
            int end = line.indexOf(')') + 1;
            if (end == 0) classes.add(line);
            else
                recordedText.computeIfAbsent(line.substring(0, end), key -> new ArrayList<>()).add(line.substring(end));
        }
        makers = new Makers(members, classes);
    }

    /** The arguments of some calls that the tests made. */
    List<Object[]> recordedCalls(Executable code) {
        List<Object[]> calls = recorded.get(code);
        if (calls != null) return calls;
        calls = new ArrayList<>();
        for (String line : recordedText.getOrDefault(Members.key(code), Collections.emptyList())) {
            String[] texts = line.split("\t", -1);
            Object[] arguments = new Object[code.getParameterCount()];
            for (int i = 0; i < arguments.length; i++)
                arguments[i] = i + 1 < texts.length ? valueOf(texts[i + 1]) : UNRECORDED;
            calls.add(arguments);
        }
        recorded.put(code, calls);
        return calls;
    }

    private Object valueOf(String text) {
        try {
            return text.isEmpty()
                    ? UNRECORDED
                    : new Evaluation(1, null).value(new Binder(members, History.NONE, Object.class).bind(text));
        } catch (Raised | Undecided outdated) {
            return UNRECORDED;
        }
    }

    /** Those of the methods of one name with their lambdas, or for null those of the whole class. */
    List<Object> literals(Class<?> type, String name) {
        List<Object> literals = new ArrayList<>();
        try {
            if (!files.containsKey(type)) {
                try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
                    files.put(type, in == null ? null : new ClassBytes(in));
                }
            }
            ClassBytes file = files.get(type);
            for (int i = 0; file != null && i < file.bodies.size(); i++) {
                ClassBytes.Body body = file.bodies.get(i);
                if (name == null || body.name.equals(name) || body.name.startsWith("lambda$" + name + "$"))
                    file.addLiterals(body, literals);
            }
        } catch (IOException unreadable) {
            files.put(type, null);
        }
        return literals;
    }
}
