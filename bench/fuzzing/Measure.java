import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Runs inputs on the real JVM, and prints the number of the library's branches that they cover, then a line for each
 * distinct crash. The arguments are the target's class, the library's jars as a class path, and folders of inputs.
 */
public final class Measure {
    private Measure() {}

    public static void main(String[] arguments) throws Exception {
        PrintStream report = System.out;
        // Libraries print complaints about bad input.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        List<Path> jars = Stream.of(arguments[1].split(File.pathSeparator)).map(Path::of).toList();
        try (CountingLoader loader = new CountingLoader(jars)) {
            Method target = loader.loadClass(arguments[0]).getMethod("fuzzerTestOneInput", byte[].class);
            Set<String> crashes = new TreeSet<>();
            for (Path input : inputsIn(List.of(arguments).subList(2, arguments.length))) {
                Fuel.refill();
                try {
                    target.invoke(null, (Object) Files.readAllBytes(input));
                } catch (InvocationTargetException thrown) {
                    crashes.add(describe(thrown.getCause(), loader));
                }
            }
            report.println(loader.coveredBranches());
            crashes.forEach(report::println);
        }
    }

    private static List<Path> inputsIn(List<String> folders) throws IOException {
        List<Path> inputs = new ArrayList<>();
        for (String folder : folders) {
            try (Stream<Path> files = Files.list(Path.of(folder))) {
                files.filter(Files::isRegularFile).sorted().forEach(inputs::add);
            }
        }
        return inputs;
    }

    /**
     * Two crashes are the same if they have one class and one innermost line in the library. Where a run is cut off is
     * chance, so all hangs are one, and an overflow is known by the first in the alphabet of the methods that recur.
     * HotSpot gives a stack trace to its first four OutOfMemoryErrors alone, so those are all one too.
     */
    private static String describe(Throwable crash, CountingLoader loader) {
        if (Fuel.isSpent()) return "hang";
        if (crash instanceof OutOfMemoryError) return crash.getClass().getName();
        List<StackTraceElement> frames =
                Stream.of(crash.getStackTrace()).filter(frame -> loader.isCounted(frame.getClassName())).toList();
        Stream<String> places;
        if (crash instanceof StackOverflowError) {
            List<String> methods = frames.stream().map(Measure::method).toList();
            places = methods.stream().distinct().filter(name -> Collections.frequency(methods, name) > 10).sorted();
        } else {
            places = frames.stream().map(frame -> method(frame) + ":" + frame.getLineNumber());
        }
        return crash.getClass().getName() + " at " + places.findFirst().orElse("no line of the library");
    }

    private static String method(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName();
    }
}
