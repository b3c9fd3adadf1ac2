package cupper.trials;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hands contracts to a worker, and starts another when one has got stuck. */
final class Checker {
    private static final int MOST_ATTEMPTS = 4;
    private static final long FIRST_PATIENCE_MILLIS = 1500;
    private static final int LONGEST_NOISE = 4000;

    private static final List<String> TAMED = new ArrayList<>();
    private static Checker current;

    private final Process process;
    private final ObjectOutputStream orders;
    private final BufferedReader answers;
    private boolean hasMaterial;

    private Checker(Class<?> test) throws IOException {
        String java = new File(System.getProperty("java.home"), "bin/java").getPath();
        process = new ProcessBuilder(java, "-XX:+IgnoreUnrecognizedVMOptions", "--enable-preview", "-ea", "-Xmx256m",
                "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Djava.awt.headless=true", "-cp",
                ownClasses(test), Worker.class.getName())
                          .redirectErrorStream(true)
                          .start();
        orders = new ObjectOutputStream(process.getOutputStream());
        answers = new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.ISO_8859_1));
    }

    private static String ownClasses(Class<?> test) throws IOException {
        try {
            return new File(placeOf(Checker.class).toURI()).getPath();
        } catch (URISyntaxException | IllegalArgumentException odd) {
            throw new IOException("the classes beside " + test.getName() + " are in no folder or jar", odd);
        }
    }

    /** The folder or jar. A module that has been patched has several, and its code source names only one. */
    private static URL placeOf(Class<?> type) throws IOException {
        String file = type.getName().replace('.', '/') + ".class";
        String own = String.valueOf(type.getResource("/" + file));
        if (!own.endsWith(file)) return type.getProtectionDomain().getCodeSource().getLocation();
        String root = own.substring(0, own.length() - file.length());
        return java.net.URI
                .create(root.startsWith("jar:") ? root.substring("jar:".length(), root.lastIndexOf('!')) : root)
                .toURL();
    }

    private static URL[] classPathOf(Class<?> test, String subject) throws IOException {
        List<URL> places = new ArrayList<>();
        places.add(placeOf(test));
        try {
            places.add(placeOf(Class.forName(subject, false, test.getClassLoader())));
        } catch (ClassNotFoundException missing) {
            throw new AssertionError("there is no class " + subject, missing);
        }
        for (ClassLoader loader = test.getClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader) places.addAll(Arrays.asList(((URLClassLoader) loader).getURLs()));
        }
        for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator))
            places.add(new File(entry).toURI().toURL());
        for (String entry : System.getProperty("jdk.module.path", "").split(File.pathSeparator)) {
            File[] jars = new File(entry).listFiles((folder, name) -> name.endsWith(".jar"));
            if (!entry.isEmpty()) places.add(new File(entry).toURI().toURL());
            for (int i = 0; jars != null && i < jars.length; i++) places.add(jars[i].toURI().toURL());
        }
        Map<String, URL> distinct = new LinkedHashMap<>();
        for (URL place : places) distinct.putIfAbsent(place.toString(), place);
        return distinct.values().toArray(new URL[0]);
    }

    /** Throws an AssertionError if the method breaks the contract. Gives why it was not checked, or null if it was. */
    static synchronized String check(Class<?> test, Contract contract, String[] material) {
        try {
            Order order = new Order();
            order.contract = contract;
            order.trials = Integer.getInteger("cupper.trials", 300);
            order.classPath = classPathOf(test, contract.owner);
            for (String key : System.getProperties().stringPropertyNames()) {
                if (!key.startsWith("java.") && !key.startsWith("jdk."))
                    order.properties.put(key, System.getProperty(key));
            }
            for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
                if (current == null) current = new Checker(test);
                order.seed = Long.getLong("cupper.seed", 0) + attempt;
                order.patienceMillis = FIRST_PATIENCE_MILLIS * (attempt + 1);
                order.material = current.hasMaterial ? null : material;
                order.tamed.addAll(TAMED);
                String answer = current.ask(order);
                String text = new String(Base64.getDecoder().decode(answer.substring(1)), StandardCharsets.UTF_8);
                if (answer.charAt(0) == Order.FAILED) throw new AssertionError(text);
                if (answer.charAt(0) != Order.STUCK) return answer.charAt(0) == Order.PASSED ? null : text;
                TAMED.addAll(Arrays.asList(text.split("\n")));
                current.end();
            }
            return "its inputs take too long";
        } catch (IOException failure) {
            if (current != null) current.end();
            throw new UncheckedIOException(failure);
        }
    }

    private String ask(Order order) throws IOException {
        hasMaterial = true;
        orders.reset();
        orders.writeObject(order);
        orders.flush();
        StringBuilder noise = new StringBuilder();
        for (String line; (line = answers.readLine()) != null;) {
            if (line.startsWith(Order.MARK)) return line.substring(Order.MARK.length());
            if (noise.length() < LONGEST_NOISE && !line.isEmpty()) noise.append('\n').append(line);
        }
        throw new IOException("the JVM that checks contracts has ended" + noise);
    }

    private void end() {
        process.destroyForcibly();
        current = null;
    }
}
