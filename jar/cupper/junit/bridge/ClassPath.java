package cupper.junit.bridge;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.launcher.Launcher;

/** The class path that a test has in this JVM. */
final class ClassPath {
    /** The tools' own runners, which a replay on another machine would miss. */
    private static final Pattern RUNNER =
            Pattern.compile(".*/(gradle-worker|idea_rt|junit\\d*-rt|surefire-(booter|junit-platform)-[^/]*)\\.jar");

    private final Set<Path> entries = new LinkedHashSet<>();
    private final Set<Path> pointers = new HashSet<>();

    private ClassPath() {}

    /** @param property {@code java.class.path}, which Surefire and Gradle set to the project's own class path */
    static String of(Class<?> test, String property) throws IOException {
        ClassPath path = new ClassPath();
        for (String entry : property.split(File.pathSeparator)) {
            if (!entry.isEmpty()) {
                path.add(Path.of(entry));
            }
        }
        path.addLoader(test.getClassLoader());
        // A build tool brings these itself, and may leave them out of the property.
        for (Class<?> part : List.of(test, Launcher.class, TestEngine.class, jupiter())) {
            if (!part.getModule().isNamed()) {
                locationOf(part).ifPresent(path.entries::add);
            }
        }
        return path.entries.stream().map(Path::toString).filter(RUNNER.asMatchPredicate().negate())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static Class<?> jupiter() {
        try {
            return Class.forName("org.junit.jupiter.engine.JupiterTestEngine", false,
                    Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException hidden) {
            return TestEngine.class; // cupper then looks for it beside the API's jar
        }
    }

    /** The folder or jar of a class. */
    static Optional<Path> locationOf(Class<?> type) {
        return Optional.ofNullable(type.getProtectionDomain().getCodeSource()).map(CodeSource::getLocation)
                .flatMap(ClassPath::fileOf);
    }

    private static Optional<Path> fileOf(URL url) {
        if (!url.getProtocol().equals("file")) {
            return Optional.empty();
        }
        try {
            return Optional.of(Path.of(url.toURI()).normalize());
        } catch (URISyntaxException unescaped) {
            return Optional.of(Path.of(url.getPath()).normalize());
        }
    }

    /** JUnit's console launcher has a loader of its own for the tests, and so has Surefire when it does not fork. */
    private void addLoader(ClassLoader loader) throws IOException {
        if (loader != null) {
            addLoader(loader.getParent());
        }
        if (loader instanceof URLClassLoader urls) {
            addAll(List.of(urls.getURLs()));
        }
    }

    private void addAll(List<URL> urls) throws IOException {
        for (Path entry : urls.stream().flatMap(url -> fileOf(url).stream()).toList()) {
            add(entry);
        }
    }

    private void add(Path entry) throws IOException {
        Path absolute = entry.toAbsolutePath().normalize();
        List<URL> pointedAt = pointedAtBy(absolute);
        if (pointedAt.isEmpty()) {
            entries.add(absolute);
        } else if (pointers.add(absolute)) {
            addAll(pointedAt);
        }
    }

    /** Tools shorten a command line with a jar that holds only a manifest. They delete it, and a replay outlives it. */
    private static List<URL> pointedAtBy(Path entry) throws IOException {
        List<URL> urls = new ArrayList<>();
        if (!Files.isRegularFile(entry)) {
            return urls;
        }
        try (JarFile jar = new JarFile(entry.toFile(), false)) {
            boolean isBare = jar.stream()
                    .allMatch(file -> file.isDirectory() || file.getName().equals(JarFile.MANIFEST_NAME));
            String list = isBare && jar.getManifest() != null
                    ? jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH) : null;
            for (String url : list == null ? new String[0] : list.strip().split("\\s+")) {
                urls.add(entry.toUri().resolve(url).toURL());
            }
        } catch (ZipException | IllegalArgumentException unusual) {
            return List.of(); // cupper makes of it what java does
        }
        return urls;
    }
}
