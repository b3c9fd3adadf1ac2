package cupper.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A target, and what must be called around it: once, and for each input. */
final class Plan {
    static final String PARAMETERIZED = "org.junit.jupiter.params.ParameterizedTest";
    private static final String ENTRY = "fuzzerTestOneInput";

    final Class<?> type;
    final Method method;
    final FuzzTest fuzzTest; // or null
    final List<Step> setUp = new ArrayList<>();
    final List<Step> before = new ArrayList<>();
    final List<Step> after = new ArrayList<>();
    final List<Step> tearDown = new ArrayList<>();
    int level;

    /** The method is a name, perhaps with its parameters; or empty for the only target that the class has. */
    Plan(Class<?> type, String wanted) throws Refusal {
        this.type = type;
        method = select(type, wanted);
        fuzzTest = fuzzTestOf(method);
        if (method.getParameterCount() == 0) throw Refusal.mistake(name() + " has no parameter for the input");
    }

    String name() {
        return type.getName() + "#" + method.getName();
    }

    boolean isTest() {
        return fuzzTest != null || !isEntry(method);
    }

    boolean takesBytes() {
        return new Step(level, method).takesBytes();
    }

    /** "parse(java.lang.String,int[])" */
    static String signature(Method method) {
        StringJoiner text = new StringJoiner(",", method.getName() + "(", ")");
        for (Class<?> type : method.getParameterTypes()) text.add(type.getTypeName());
        return text.toString();
    }

    private static FuzzTest fuzzTestOf(Method method) {
        return (FuzzTest) Marks.find(method, FuzzTest.class.getName());
    }

    private static boolean isEntry(Method method) {
        return method.getName().equals(ENTRY) && Modifier.isStatic(method.getModifiers());
    }

    private static String plain(String signature) {
        return signature.replace(" ", "").replace("java.lang.", "");
    }

    private static Method select(Class<?> type, String wanted) throws Refusal {
        Map<String, Method> methods = new TreeMap<>();
        for (Class<?> owner = type; owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (!method.isBridge()) methods.putIfAbsent(signature(method), method);
            }
        }
        for (Method method : type.getMethods()) {
            if (method.isDefault() && !method.isBridge()) methods.putIfAbsent(signature(method), method);
        }
        Map<String, Method> fuzzers = new TreeMap<>();
        Map<String, Method> tests = new TreeMap<>();
        for (Method method : methods.values()) {
            String signature = signature(method);
            if (!wanted.isEmpty() && !wanted.equals(method.getName()) && !plain(wanted).equals(plain(signature))) {
                continue;
            }
            // Jazzer passes over an entry that is not public, so it may be a helper of the real one.
            if (isEntry(method) && Modifier.isPublic(method.getModifiers()) || fuzzTestOf(method) != null) {
                fuzzers.put(signature, method);
            } else if (Marks.find(method, PARAMETERIZED) != null) {
                tests.put(signature, method);
            }
        }
        Map<String, Method> found = fuzzers.isEmpty() ? tests : fuzzers;
        if (found.size() == 1) return found.values().iterator().next();
        if (!found.isEmpty()) {
            throw Refusal.mistake(type.getName() + " has several targets; name one after a #: "
                    + String.join(" or ", found.keySet()));
        }
        throw Refusal.mistake(type.getName() + (wanted.isEmpty() ? "" : "#" + wanted)
                + " is no program with a main method, and no public static " + ENTRY
                + ", @FuzzTest or @ParameterizedTest; to explore one method, use --method Class#name");
    }

    /** For a target that is no test. Gives whether it takes arguments. */
    boolean addFuzzerSteps() {
        boolean takesArguments = addIfThere(setUp, "fuzzerInitialize", String[].class);
        if (!takesArguments) addIfThere(setUp, "fuzzerInitialize");
        addIfThere(tearDown, "fuzzerTearDown");
        return takesArguments;
    }

    private boolean addIfThere(List<Step> steps, String name, Class<?>... types) {
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), types)
                    && Modifier.isStatic(method.getModifiers())) {
                return steps.add(new Step(0, method));
            }
        }
        return false;
    }
}
