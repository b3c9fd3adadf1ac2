package cupper.fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Runs before the search, in a machine of its own: finds the target, its steps and its seeds. Not for programs. */
public final class Survey {
    private Survey() {}

    /** The arguments are the class, the method or "", and then the user's. */
    public static void main(String[] arguments) throws Throwable {
        System.setOut(new PrintStream(new ByteArrayOutputStream()));
        try {
            Plan plan = new Plan(Step.named(arguments[0]), arguments[1]);
            if (plan.isTest()) new TestSteps(plan, hasJUnit(plan.type)).add();
            boolean takesArguments = !plan.isTest() && plan.addFuzzerSteps();
            if (arguments.length > 2 && !takesArguments) {
                throw Refusal.mistake(plan.name() + " has no fuzzerInitialize(String[]) to take " + arguments[2]
                        + "; a corpus goes with --seeds, before the target");
            }
            refuseHooks(plan.type);
            notePlan(plan);
            noteSeeds(plan);
        } catch (Refusal refusal) {
            Notes.write(refusal.kind, refusal.getMessage());
        } catch (ClassNotFoundException | NoClassDefFoundError missing) {
            Notes.write(Notes.MISTAKE, "class " + missing.getMessage().replace('/', '.') + " is not on the class path");
        } catch (Exception | LinkageError failure) {
            Notes.write(Notes.MISTAKE, arguments[0] + " cannot be read: " + failure);
        }
        Notes.write(Notes.END, "");
    }

    private static boolean isPresent(String name) {
        return ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null;
    }

    /** Reflection passes over annotations whose classes are missing, so this looks at the class files. */
    private static boolean mentions(Class<?> type, String descriptor) throws IOException {
        if (type == null || type == Object.class) return false;
        InputStream file = ClassLoader.getSystemResourceAsStream(type.getName().replace('.', '/') + ".class");
        return file != null && new String(Corpora.content(file), StandardCharsets.ISO_8859_1).contains(descriptor)
                || mentions(type.getSuperclass(), descriptor) || mentions(type.getEnclosingClass(), descriptor);
    }

    private static boolean hasJUnit(Class<?> type) throws IOException, Refusal {
        if (isPresent("org.junit.jupiter.api.Test")) return true;
        if (!mentions(type, "Lorg/junit/jupiter/")) return false;
        throw Refusal.mistake(type.getName() + " uses JUnit 5, which is not on the class path");
    }

    private static void refuseHooks(Class<?> type) throws Refusal {
        for (Method method : type.getDeclaredMethods()) {
            for (Annotation annotation : method.getAnnotations()) {
                if (annotation.annotationType().getName().startsWith("com.code_intelligence.jazzer.api.MethodHook")) {
                    throw Refusal.unsupported("Jazzer's @MethodHook on " + method.getName());
                }
            }
        }
    }

    private static void noteParameters(Plan plan) throws Exception {
        for (Class<?> type : plan.method.getParameterTypes()) {
            if (type == FuzzedDataProvider.class || type.getName().startsWith("org.junit.")) {
                throw Refusal.unsupported("the " + type.getSimpleName() + " among the parameters of " + plan.name());
            }
        }
        Constraints constraints = new Constraints(plan.method);
        if (constraints.count > 0) Notes.write(Notes.CONSTRAINED, "");
        Notes.write(Notes.LEAST_SIZE, Integer.toString(constraints.leastSize));
        Notes.write(Notes.METHOD, plan.method.getDeclaringClass().getName() + "#" + Plan.signature(plan.method));
    }

    private static void notePlan(Plan plan) throws Exception {
        if (!plan.takesBytes()) noteParameters(plan);
        Notes.write(Notes.NAME, plan.name());
        List<Step> target = Collections.singletonList(new Step(plan.level, plan.method));
        for (List<Step> steps : Arrays.asList(plan.setUp, plan.before, target, plan.after, plan.tearDown)) {
            Step.fromText(Step.toText(steps)); // so that a module that is not open is no crash of the target's
            Notes.write(Notes.STAGE, Step.toText(steps));
        }
    }

    private static void noteCorpora(Plan plan) throws Exception {
        Corpora corpora = new Corpora(plan);
        if (plan.takesBytes()) {
            for (File file : corpora.files) Notes.write(Notes.SEED_FILE, file.getPath());
            for (byte[] seed : corpora.packed) Notes.write(Notes.SEED, seed);
        } else if (!corpora.files.isEmpty() || !corpora.packed.isEmpty()) {
            Notes.write(Notes.WARNING, "Jazzer's inputs for " + plan.name()
                    + " are no seeds, since it takes neither a lone byte[] nor a FuzzedDataProvider");
        }
    }

    private static boolean noteRow(Plan plan, Object[] row) throws Exception {
        if (plan.takesBytes()) {
            if (row[0] instanceof byte[]) Notes.write(Notes.SEED, (byte[]) row[0]);
            return row[0] instanceof byte[];
        }
        Draws draws = new Draws();
        Type[] types = plan.method.getGenericParameterTypes();
        for (int i = 0; i < row.length; i++) {
            if (!draws.add(types[i], row[i])) return false;
        }
        Notes.write(Notes.LEAST_SIZE, Integer.toString(draws.longest));
        Notes.write(Notes.SEED, draws.toBytes());
        return true;
    }

    private static void noteSeeds(Plan plan) throws Exception {
        if (plan.fuzzTest != null) {
            Corpora.noteDictionaries(plan);
            noteCorpora(plan);
        }
        if (!plan.isTest() || !isPresent(Plan.PARAMETERIZED)) return;
        DeclaredArguments declared = new DeclaredArguments(plan);
        try {
            declared.read();
        } catch (Throwable failure) {
            Notes.write(Notes.WARNING, "not all the arguments that " + plan.name() + " declares are seeds: " + failure);
        }
        int lost = 0;
        for (Object[] row : declared.rows) lost += noteRow(plan, row) ? 0 : 1;
        if (lost > 0) {
            Notes.write(Notes.WARNING, lost + " of the " + declared.rows.size() + " cases that " + plan.name()
                    + " declares cannot be seeds, for a null or a value of another kind");
        }
    }
}
