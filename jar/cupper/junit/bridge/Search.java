package cupper.junit.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One run of {@code cupper check}, for one test method. */
final class Search {
    /** Where Maven, Gradle, IntelliJ and Eclipse put what they build. */
    private static final Set<String> OUTPUT_FOLDERS = Set.of("target", "build", "out", "bin");
    /** As in build/classes/java/test. */
    private static final int DEEPEST_CLASSES = 4;

    /** With these, cupper could pass over tests that the build counts as checked. */
    private static final Pattern SELECTS_TESTS = Pattern.compile("--(include|exclude|tag|exclude-tag|shard)(=.*)?");

    private Search() {}

    /** The selection is a unique id or a method's name. Gives at least one verdict. */
    static List<Verdict> run(Class<?> test, String selection, Settings settings)
            throws IOException, InterruptedException {
        Path program = Program.path(), scratch = Files.createTempDirectory("cupper-junit");
        Path result = scratch.resolve("result.xml"), log = scratch.resolve("log");
        try {
            List<String> words = options(test, settings);
            words.addAll(List.of("--junit-xml", result.toString(), test.getName() + "#" + selection));
            int status = execute(program, words, log);
            String output = new String(Files.readAllBytes(log), UTF_8);
            List<Verdict> verdicts = Files.exists(result) ? Verdict.readAll(result) : List.of();
            if (verdicts.isEmpty() || status != statusFor(verdicts)) {
                throw new IOException("cupper ended with exit code " + status + " and no verdict:\n" + output.strip());
            }
            // A failure carries its report itself.
            if (status != 1 || verdicts.size() > 1 || words.contains("--show-output")) {
                System.out.print(withProgram(output, program));
            }
            return verdicts.stream().map(verdict -> verdict.withText(text -> withProgram(text, program))).toList();
        } finally {
            for (Path path : List.of(result, log, scratch)) {
                path.toFile().delete();
            }
        }
    }

    /** The command of a replay must work where no cupper is installed. */
    private static String withProgram(String report, Path program) {
        String path = program.toString();
        String word = path.matches("[\\w/.-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
        return report.replace("  again: cupper replay ", "  again: " + word + " replay ");
    }

    private static int statusFor(List<Verdict> verdicts) {
        return switch (verdicts.stream().max(Verdict.BY_GRAVITY).orElseThrow().kind()) {
            case SKIPPED, OK -> 0;
            case FAILED -> 1;
            case CUT_OFF, CUT_OFF_EARLY, UNCHECKED -> 3;
        };
    }

    private static List<String> options(Class<?> test, Settings settings) throws IOException {
        for (String option : settings.options()) {
            if (SELECTS_TESTS.matcher(option).matches()) {
                throw new IllegalArgumentException(option + " is refused, since the build selects the tests");
            }
        }
        Map<String, String> properties = settings.properties();
        List<String> words = new ArrayList<>(JvmFlags.of(properties));
        words.addAll(List.of("--java-home", System.getProperty("java.home"),
                "--out", properties.getOrDefault("cupper.out", outputFolder(test).toString()),
                "--test-time-limit", Double.toString(settings.seconds())));
        String classPath = ClassPath.of(test, properties.getOrDefault("java.class.path", ""));
        if (!classPath.isEmpty()) {
            words.addAll(List.of("--class-path", classPath));
        }
        // The other tests need the other cores.
        if (Boolean.parseBoolean(properties.getOrDefault("junit.jupiter.execution.parallel.enabled", "").strip())) {
            words.addAll(List.of("-j", "1"));
        }
        words.addAll(settings.options());
        // Such a test passes here anyway, but the option would hide from one that asks for a proof that there is none.
        words.removeIf("--allow-incomplete"::equals);
        return words;
    }

    private static Path outputFolder(Class<?> test) {
        Path folder = ClassPath.locationOf(test).orElse(null);
        for (int depth = 0; depth < DEEPEST_CLASSES && folder != null && folder.getFileName() != null; depth++) {
            if (OUTPUT_FOLDERS.contains(folder.getFileName().toString()) && Files.isWritable(folder)) {
                return folder.resolve("cupper");
            }
            folder = folder.getParent();
        }
        return Path.of("cupper-out").toAbsolutePath();
    }

    /** The words go through a pipe. They may hold secrets, and other users can read a command line. */
    private static int execute(Path program, List<String> words, Path log) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(program.toString(), "check", "@/dev/stdin")
                .redirectErrorStream(true).redirectOutput(log.toFile());
        // This JVM's flags include theirs, and some have been left out on purpose.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().put("CUPPER_PARENT", Long.toString(ProcessHandle.current().pid()));
        Process process = builder.start();
        try {
            try (OutputStream input = process.getOutputStream()) {
                input.write(words.stream().map(Search::quoted).collect(Collectors.joining("\n")).getBytes(UTF_8));
            } catch (IOException unread) {
                // The program could not start, and the log says why.
            }
            return process.waitFor();
        } finally {
            process.destroyForcibly();
        }
    }

    /** As a word of an argument file. */
    private static String quoted(String word) {
        return '"' + word.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r") + '"';
    }
}
