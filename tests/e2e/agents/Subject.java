import com.sun.tools.attach.VirtualMachine;
import gov.nasa.jpf.vm.Verify;
import java.io.*;
import java.lang.instrument.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.Supplier;
import java.util.jar.*;

class TargetBase {
    String inherited() { return "first base"; }
}

class Target extends TargetBase {
    final String made;
    private int calls;

    Target() { made = "first made"; }

    static String text() { return "first"; }
    String later(Runnable meanwhile) { meanwhile.run(); return "first " + text(); }
    Supplier<String> lambda() { return () -> "first " + calls++; }
    String kind(Object value) { return new Pair("first", value).toString(); }

    private record Pair(String name, Object value) {}
}

class TargetWithMember {
    static int first;
}

/** Methods that print are compared with java. The others' names start with their verdict. */
public class Subject {
    static Instrumentation agent = Agent.instrumentation;

    public static void main(String[] args) throws Throwable {
        try {
            Subject.class.getDeclaredMethod(args[0]).invoke(null);
        } catch (java.lang.reflect.InvocationTargetException failure) {
            throw failure.getCause();
        }
    }

    static byte[] file(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static void redefine(String from, String to) {
        try {
            agent.redefineClasses(new ClassDefinition(Target.class, Agent.replace(file("Target"), from, to)));
        } catch (ClassNotFoundException | UnmodifiableClassException failure) {
            throw new IllegalStateException(failure);
        }
    }

    interface Attempt {
        void run() throws Throwable;
    }

    static void printFailure(Attempt attempt) {
        try {
            attempt.run();
            System.out.println("no failure");
        } catch (Throwable failure) {
            System.out.println(failure.getClass());
        }
    }

    static void printLoading() throws Exception {
        System.out.println(Agent.started + " " + Target.text() + " " + new Target().inherited() + new Target().kind(1));
        System.out.println(TargetWithMember.class.getDeclaredFields()[0].getName());
        class Loader extends ClassLoader {
            Class<?> define(byte[] file) { return defineClass("TargetWithMember", file, 0, file.length); }
        }
        System.out.println(new Loader().define(file("TargetWithMember")).getDeclaredFields()[0].getName());
        agent.addTransformer(new Agent.Replacing("Target", "early", "again"), true);
        agent.retransformClasses(Target.class);
        System.out.println(Target.text() + " " + Target.class.getProtectionDomain().getCodeSource().getLocation());
    }

    static void printRedefinition() throws Throwable {
        Target target = new Target();
        Supplier<String> old = target.lambda();
        MethodHandle handle = MethodHandles.lookup().findStatic(Target.class, "text", MethodType.methodType(String.class));
        System.out.println(old.get() + " " + (String) handle.invokeExact() + " " + target.kind(1));
        System.out.println(target.later(() -> redefine("first", "other")));
        System.out.println(old.get() + " " + target.lambda().get() + " " + (String) handle.invokeExact());
        System.out.println(target.made + " " + new Target().made + " " + target.kind(2));
        System.out.println(Target.class.getDeclaredMethod("text").invoke(null));

        ClassFileTransformer transformer = new Agent.Replacing("Target", "other", "third");
        agent.addTransformer(transformer, true);
        agent.retransformClasses(Target.class);
        System.out.println(Target.text() + " " + agent.removeTransformer(transformer));
        agent.retransformClasses(Target.class);
        System.out.println(Target.text());

        printFailure(() -> redefine("later", "newer"));
        printFailure(() -> redefine("calls", "count"));
        printFailure(() -> agent.redefineClasses(new ClassDefinition(Target.class, new byte[20])));
        printFailure(() -> agent.redefineClasses(new ClassDefinition(Target.class, file("Subject"))));
        printFailure(() -> agent.retransformClasses(int[].class));
        printFailure(() -> agent.retransformClasses(old.getClass()));
        System.out.println(Target.text());
    }

    static void printJdkClasses() throws Exception {
        agent.addTransformer(new Agent.Replacing("java/util/Optional", "Optional.empty", "Optional.EMPTY"), true);
        agent.addTransformer(new Agent.Replacing("java/util/IntSummary", "average=", "AVERAGE="));
        System.out.println(Optional.empty());
        agent.retransformClasses(Optional.class);
        System.out.println(Optional.empty() + " " + new IntSummaryStatistics());
    }

    static void printQuestions() throws Exception {
        List<Class<?>> loaded = Arrays.asList(agent.getAllLoadedClasses());
        System.out.println(loaded.containsAll(List.of(Subject.class, Agent.class, String.class, int[].class)));
        System.out.println(Arrays.asList(agent.getInitiatedClasses(null)).contains(Subject.class));
        for (Object object : new Object[] {new Object(), 1, 1L, "", new byte[9], new Object[3], new Target()})
            System.out.println(agent.getObjectSize(object));
        System.out.println(agent.isModifiableClass(String.class) + " " + agent.isModifiableClass(int.class));
        System.out.println(agent.isRedefineClassesSupported() + " " + agent.isNativeMethodPrefixSupported());
        printFailure(() -> String.class.getDeclaredField("value").setAccessible(true));
        agent.redefineModule(Object.class.getModule(), Set.of(), Map.of(),
                Map.of("java.lang", Set.of(Subject.class.getModule())), Set.of(), Map.of());
        printFailure(() -> String.class.getDeclaredField("value").setAccessible(true));
    }

    /** A new jar with a class that is nowhere else. */
    static JarFile jarOf(String name) throws IOException {
        File jar = File.createTempFile("more", ".jar");
        jar.deleteOnExit();
        try (JarOutputStream out = new JarOutputStream(new FileOutputStream(jar))) {
            out.putNextEntry(new JarEntry(name + ".class"));
            out.write(Agent.replace(file("TargetBase"), "TargetBase", name));
        }
        return new JarFile(jar);
    }

    static void printPaths() throws Exception {
        System.out.println(Class.forName("OnBootPath").getClassLoader());
        printFailure(() -> Class.forName("AddedLater"));
        agent.appendToSystemClassLoaderSearch(jarOf("AddedLater"));
        agent.appendToBootstrapClassLoaderSearch(jarOf("AddedBelow"));
        System.out.println(Class.forName("AddedLater").getClassLoader() == Subject.class.getClassLoader());
        System.out.println(Class.forName("AddedBelow").getClassLoader() + " " + file("AddedLater").length);
    }

    static void printAttached() throws Exception {
        VirtualMachine self = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
        self.loadAgent("agent.jar", "a=b");
        System.out.println(Agent.started + " " + self.getSystemProperties().getProperty("jdk.attach.allowAttachSelf"));
        printFailure(() -> self.loadAgent("missing.jar"));
        self.detach();
        printFailure(() -> self.loadAgent("agent.jar"));
    }

    static void okRedefinedOnOnePath() {
        boolean redefines = Verify.getBoolean(), again = Verify.getBoolean();
        assert Target.text().equals("first");
        if (redefines != again) redefine("first", "other");
        assert Target.text().equals(redefines != again ? "other" : "first");
    }

    static void failsOnlyWhenRedefined() throws Exception {
        if (Verify.getBoolean()) redefine("first", "other");
        Thread thread = new Thread(() -> {});
        thread.start();
        thread.join();
        assert Target.text().equals("first");
    }

    static void failsRedefinedBetweenCalls() throws Exception {
        Target.text();
        Thread thread = new Thread(() -> {
            String before = Target.text();
            assert Target.text() == before;
        });
        thread.start();
        redefine("first", "other");
        thread.join();
    }

    static volatile boolean isAnnounced;

    /** The change comes right after the announcement, with no other scheduling point between them. */
    static void useAfter(Runnable change, String expected) throws InterruptedException {
        Thread thread = new Thread(() -> {
            assert !isAnnounced || Target.text().equals(expected);
        });
        thread.start();
        isAnnounced = true;
        change.run();
        thread.join();
    }

    static void failsUsedBeforeTransformerIsAdded() throws Exception {
        ClassFileTransformer transformer = new Agent.Replacing("Target", "first", "other");
        useAfter(() -> agent.addTransformer(transformer), "other");
    }

    static void failsUsedBeforeTransformerIsRemoved() throws Exception {
        ClassFileTransformer transformer = new Agent.Replacing("Target", "first", "other");
        agent.addTransformer(transformer);
        useAfter(() -> agent.removeTransformer(transformer), "first");
    }

    static void failsUsedBeforeRedefinition() throws Exception {
        Target.text();
        useAfter(() -> redefine("first", "other"), "other");
    }

    static void okJarOnOnePath() throws Exception {
        boolean adds = Verify.getBoolean() != Verify.getBoolean();
        if (adds) agent.appendToBootstrapClassLoaderSearch(jarOf("AddedBelow"));
        try {
            Class.forName("AddedBelow");
            assert adds;
        } catch (ClassNotFoundException missing) {
            assert !adds;
        }
    }

    static void okTransformerOnOnePath() {
        boolean adds = Verify.getBoolean() != Verify.getBoolean();
        if (adds) agent.addTransformer(new Agent.Replacing("Target", "first", "other"));
        assert Target.text().equals(adds ? "other" : "first");
    }

    static void incompleteLateTransformerOfMembers() {
        Verify.getBoolean();
        agent.addTransformer(new Agent.Replacing("Target", "first", "other"));
        new TargetWithMember();
    }

    static void okLoadedByEitherThreadEarly() throws Exception {
        Runnable use = () -> {
            assert new Target().inherited().equals("early base");
        };
        Thread thread = new Thread(use);
        thread.start();
        use.run();
        thread.join();
    }

    static void failsTransformedEarly() {
        if (Verify.getBoolean()) assert Target.text().equals("first");
    }
}
