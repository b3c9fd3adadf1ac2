import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;

/**
 * Counts with JaCoCo, on the real JVM, the branches of a jar that some inputs cover. The arguments are the parser, its
 * jar, Parse's folder, and then either a corpus folder or the seconds and size for random inputs.
 */
public final class Measure {
    private static final Set<String> CRASHES = new TreeSet<>();
    private static long runs;

    private Measure() {}

    public static void main(String[] arguments) throws Exception {
        Path jar = Path.of(arguments[1]);
        LoggerRuntime runtime = new LoggerRuntime();
        RuntimeData data = new RuntimeData();
        runtime.startup(data);
        URL[] places = {jar.toUri().toURL(), Path.of(arguments[2]).toUri().toURL()};
        try (URLClassLoader loader = new Instrumenting(places, new Instrumenter(runtime))) {
            Method parse = loader.loadClass("Parse").getMethod("parse", String.class, byte[].class);
            if (arguments.length == 4) {
                try (Stream<Path> corpus = Files.list(Path.of(arguments[3]))) {
                    for (Path file : corpus.toList()) run(parse, arguments[0], Files.readAllBytes(file));
                }
            } else {
                runRandom(parse, arguments[0], Double.parseDouble(arguments[3]), Integer.parseInt(arguments[4]));
            }
        }
        ExecutionDataStore executed = new ExecutionDataStore();
        data.collect(executed, new SessionInfoStore(), false);
        CoverageBuilder coverage = new CoverageBuilder();
        new Analyzer(executed, coverage).analyzeAll(jar.toFile());
        System.out.println(coverage.getBundle("").getBranchCounter().getCoveredCount() + " " + runs);
        CRASHES.forEach(System.out::println);
    }

    /** Every other input is printable ASCII, which gets further into a parser of text. */
    private static void runRandom(Method parse, String parser, double seconds, int size) throws Exception {
        Random random = new Random(1);
        byte[] input = new byte[size];
        for (long end = System.nanoTime() + (long) (seconds * 1e9); System.nanoTime() < end; ) {
            for (int i = 0; i < size; i++) input[i] = (byte) (runs % 2 == 0 ? random.nextInt(256) : ' ' + random.nextInt(95));
            run(parse, parser, input);
        }
    }

    private static void run(Method parse, String parser, byte[] input) throws IllegalAccessException {
        runs++;
        try {
            parse.invoke(null, parser, input);
        } catch (InvocationTargetException crash) {
            String place = Stream.of(crash.getCause().getStackTrace()).filter(frame -> frame.getModuleName() == null)
                    .findFirst().map(Object::toString).orElse("?");
            CRASHES.add(crash.getCause().getClass().getName() + " at " + place);
        }
    }

    private static final class Instrumenting extends URLClassLoader {
        private final Instrumenter instrumenter;

        Instrumenting(URL[] places, Instrumenter instrumenter) {
            super(places, ClassLoader.getPlatformClassLoader());
            this.instrumenter = instrumenter;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith("Parse")) return super.findClass(name);
            try (var original = getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (original == null) throw new ClassNotFoundException(name);
                byte[] code = instrumenter.instrument(original, name);
                return defineClass(name, code, 0, code.length);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
    }
}
