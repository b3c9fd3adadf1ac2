package cupper.trials;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Executable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Checks contracts in a JVM of its own, which can be ended when an input takes for ever. */
final class Worker {
    private static final int FUEL_FOR_A_STEP = 50_000;
    private static final long WATCH_MILLIS = 50;
    private static final long MOST_MILLIS_FOR_A_METHOD = 10_000;

    private final PrintStream answers = System.out;
    private final Set<String> tamed = new HashSet<>();
    private List<String> material;
    private Program program;
    private String owner;
    private volatile Search search;

    /** By when the present step must end; 0 between orders. */
    private volatile long deadline;

    private volatile long patience;

    private Worker() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Worker worker = new Worker();
        ObjectInputStream orders = new ObjectInputStream(System.in);
        PrintStream nowhere = new PrintStream(new OutputStream() {
            @Override
            public void write(int ignored) {}
        });
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(nowhere);
        Thread watchdog = new Thread(worker::watch);
        watchdog.setDaemon(true);
        watchdog.start();
        PrintStream errors = System.err;
        System.setErr(nowhere);
        try {
            while (true) worker.check((Order) orders.readObject());
        } catch (EOFException noMoreOrders) {
            Runtime.getRuntime().halt(0);
        } catch (RuntimeException | Error fault) {
            fault.printStackTrace(errors);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    private void watch() {
        try {
            for (long due = 0; due == 0 || now() < due; due = deadline) {
                if (due != 0 && now() > due - patience / 2) Sandbox.fuel = 0;
                Thread.sleep(WATCH_MILLIS);
            }
            answer(Order.STUCK, search == null ? "" : String.join("\n", search.suspects()));
        } catch (InterruptedException impossible) {
            throw new IllegalStateException(impossible);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private synchronized void answer(char kind, String text) {
        deadline = 0;
        answers.print("\n" + Order.MARK + kind
                + Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8)) + "\n");
        answers.flush();
    }

    /** The tests of each class get a fresh copy of the program, whatever earlier ones did to its static fields. */
    private void prepare(Order order) throws IOException {
        if (order.material != null) material = Arrays.asList(String.join("", order.material).split("\n"));
        order.properties.forEach(System.getProperties()::putIfAbsent);
        if (!order.contract.owner.equals(owner)) {
            if (program != null) ((Sandbox) program.members.loader).close();
            owner = order.contract.owner;
            program = new Program(new Sandbox(order.classPath), material);
            Thread.currentThread().setContextClassLoader(program.members.loader);
        }
        tamed.addAll(order.tamed);
        program.tamed.addAll(tamed);
    }

    private void check(Order order) throws IOException {
        search = null;
        prepare(order);
        Contract contract = order.contract;
        Clauses clauses;
        try {
            Executable code = program.members.subject(contract, contract.name);
            if (code == null) {
                answer(Order.FAILED, "there is no " + contract.key());
                return;
            }
            clauses = new Clauses(program.members, History.NONE, contract, code);
        } catch (Undecided | LinkageError reason) {
            answer(Order.SKIPPED, "the method cannot be looked up: " + reason);
            return;
        }
        search = new Search(program, clauses, order.seed);
        for (long start = now(); !search.isOver(order.trials) && now() - start < MOST_MILLIS_FOR_A_METHOD;) {
            patience = order.patienceMillis;
            deadline = now() + patience;
            Sandbox.fuel = FUEL_FOR_A_STEP;
            Sandbox.hasRunDry = false;
            search.step();
            if (Sandbox.hasRunDry || Sandbox.fuel == 0) search.forgetStep("it takes too long");
        }
        deadline = 0;
        tamed.addAll(program.tamed);
        conclude(clauses, order.seed);
    }

    private void conclude(Clauses clauses, long seed) {
        Breach breach = search.breach;
        if (breach != null) {
            answer(Order.FAILED,
                    clauses.contract.key() + " breaks its contract\n  clause: " + breach.clause + "\n  input (seed "
                            + seed + "):\n    " + String.join("\n    ", Script.of(program.members, search.culprit))
                            + "\n  expected: " + breach.expected + "\n  actual: " + breach.actual);
        } else if (clauses.problem != null) {
            answer(Order.SKIPPED, "a clause cannot be evaluated: " + clauses.problem);
        } else if (search.hits.length > 0 ? Arrays.stream(search.hits).sum() == 0 : search.judged == 0) {
            answer(Order.SKIPPED,
                    "no input was found under any case" + (search.obstacle == null ? "" : ": " + search.obstacle));
        } else {
            answer(Order.PASSED, "");
        }
    }
}
