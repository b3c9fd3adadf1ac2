package cupper.fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.driver.FuzzedDataProviderImpl;
import cupper.api.Hooks;
import cupper.method.MethodCall;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.Arrays;

/** The main class for a fuzz target or a parameterized test: calls it on one input. Not for programs. */
public final class Driver {
    /** The lists of steps that end the arguments, in the order of explore/targets/target.h. */
    private static final int SET_UP = 0, BEFORE = 1, TARGET = 2, AFTER = 3, TEAR_DOWN = 4, STAGES = 5;

    private static final Step[][] stages = new Step[STAGES][];
    private static Object[] instances;
    private static boolean takesProvider;
    private static Constraints constraints; // null for a target that takes bytes
    private static boolean isSetUp;

    /** The first failure of this input. As in JUnit, the steps that clean up still run. */
    private static Throwable failure;

    private Driver() {}

    /** Before the steps come the arguments for fuzzerInitialize and the input's file, or "". */
    public static void main(String[] arguments) throws Throwable {
        int file = arguments.length - STAGES - 1;
        failure = null;
        if (!isSetUp) setUp(arguments, file);
        try {
            for (Step step : stages[BEFORE]) prepare(step, null);
            callTarget(constraints == null ? fromFile(arguments[file]) : drawn());
        } catch (Throwable thrown) {
            note(thrown);
        }
        cleanUp(stages[AFTER]);
        if (stages[TEAR_DOWN].length > 0 && !willBeCalledAgain()) {
            isSetUp = false;
            cleanUp(stages[TEAR_DOWN]);
        }
        if (failure != null) throw failure;
        endRun();
    }

    private static void callTarget(Object[] values) throws Throwable {
        noteCall();
        try {
            stages[TARGET][0].run(instances, values);
        } catch (Throwable thrown) {
            noteEnd(isFailedAssumption(thrown));
            throw thrown;
        }
        noteEnd(false);
    }

    /** These tell the search, whose "no errors" must not rest on inputs that never got through the target. */
    private static void noteCall() {}

    private static void noteEnd(boolean wasSkipped) {}

    /** The search ends the program here. A fuzzer neither waits for other threads nor runs shutdown hooks each time. */
    private static void endRun() {}

    private static void setUp(String[] arguments, int file) throws Throwable {
        for (int i = 0; i < STAGES; i++) stages[i] = Step.fromText(arguments[file + 1 + i]);
        Step target = stages[TARGET][0];
        instances = new Object[target.level + 1];
        takesProvider = target.callee.getParameterTypes()[0] == FuzzedDataProvider.class;
        constraints = target.takesBytes() ? null : new Constraints(target.callee);
        Class.forName(target.callee.getDeclaringClass().getName(), true, ClassLoader.getSystemClassLoader());
        for (Step step : stages[SET_UP]) prepare(step, Arrays.copyOf(arguments, file));
        isSetUp = true;
    }

    /** The search answers in its place: whether the next input will find the machine as this one leaves it. */
    private static boolean willBeCalledAgain() {
        return false;
    }

    /** An assumption that fails here does so for every input, and "no errors" would say nothing. */
    private static void prepare(Step step, String[] arguments) throws Throwable {
        try {
            step.run(instances, (Object) arguments);
        } catch (Throwable thrown) {
            if (isFailedAssumption(thrown)) {
                Hooks.incomplete("an assumption in " + step.callee.getName() + " skips the test");
                Hooks.discardPath();
            }
            throw thrown;
        }
    }

    private static void cleanUp(Step[] steps) {
        for (Step step : steps) {
            try {
                step.run(instances);
            } catch (Throwable thrown) {
                note(thrown);
            }
        }
    }

    private static Object[] drawn() throws Throwable {
        Object[] values = MethodCall.drawArguments();
        if (!constraints.admit(values)) Hooks.discardPath();
        MethodCall.enter();
        return values;
    }

    private static Object[] fromFile(String file) throws IOException {
        try (FileInputStream input = new FileInputStream(file)) {
            byte[] bytes = new byte[input.available()];
            if (input.read(bytes) != bytes.length) throw new IOException(file + " was not read whole");
            return new Object[] {takesProvider ? FuzzedDataProviderImpl.withJavaData(bytes) : bytes};
        }
    }

    private static boolean isFailedAssumption(Throwable thrown) {
        for (Class<?> type = thrown.getClass(); type != Throwable.class; type = type.getSuperclass()) {
            String name = type.getName();
            if (name.equals("org.opentest4j.TestAbortedException")
                    || name.equals("org.junit.internal.AssumptionViolatedException")) {
                return true;
            }
        }
        return false;
    }

    private static void note(Throwable thrown) {
        if (failure == null && !isFailedAssumption(thrown)) failure = thrown;
    }

    /** Throws it, and makes it the input's failure whoever catches it. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> void report(Throwable finding) throws T {
        note(finding);
        throw (T) finding;
    }
}
