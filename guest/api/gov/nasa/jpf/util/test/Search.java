package gov.nasa.jpf.util.test;

import cupper.api.Hooks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of {@code cupper check} on a test method, started from an ordinary JVM. */
final class Search {
    private static final int BAD_INPUT = 2;

    // cupper writes one member of its JSON result on each line.
    private static final Pattern MEMBER = Pattern.compile(" *\"(.*?)\": (?:\"(.*)\"|(-?\\d+)|[\\[{]),?", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(....)|(.))");

    private static final Pattern OWN_BOUND = Pattern.compile(
            "paths were cut at the depth limit|the program ended the search|budget\\.|the search was not exhaustive"
                    + "|IdleFilter |a random value in .* since cg.enumerate_random is off");

    final int exitCode;
    final String report;
    final List<Map<String, String>> errors = new ArrayList<>();
    String reason = "";

    Search(String className, String method, String[] settings) {
        try {
            Path json = Files.createTempFile("cupper", ".json");
            Path output = Files.createTempFile("cupper", ".txt");
            try {
                ProcessBuilder builder = new ProcessBuilder(command(className, method, settings, json));
                exitCode = await(builder.redirectErrorStream(true).redirectOutput(output.toFile()).start());
                report = new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
                read(Files.readAllLines(json));
            } finally {
                Files.delete(json);
                Files.delete(output);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot run cupper; put it on the PATH, or name it with CUPPER", failure);
        }
    }

    /** Whether it is incomplete only because the test's own settings set a bound. */
    boolean stoppedAsAsked() {
        return OWN_BOUND.matcher(reason).lookingAt();
    }

    boolean wasRefused() {
        return exitCode == BAD_INPUT;
    }

    private static List<String> command(String className, String method, String[] settings, Path json) {
        List<String> words = new ArrayList<>(Arrays.asList(
                System.getenv().getOrDefault("CUPPER", "cupper"), "check", "--json", json.toString(),
                "--java-home", System.getProperty("java.home"), "-cp", System.getProperty("java.class.path")));
        String options = System.getProperty("cupper.options", "").trim();
        if (!options.isEmpty()) {
            words.addAll(Arrays.asList(options.split("\\s+")));
        }
        for (String setting : settings) {
            if (setting.startsWith("+")) {
                words.add(setting);
            }
        }
        words.addAll(Arrays.asList("+target.test_method=" + method, "+target=cupper.api.TestMain",
                "+target.args=" + className + "," + method));
        return words;
    }

    private static int await(Process process) throws IOException {
        try {
            process.getOutputStream().close();
            return process.waitFor();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new AssertionError("interrupted while cupper was searching", interrupted);
        } finally {
            process.destroy();
        }
    }

    private void read(List<String> lines) {
        Hooks.forgetCounters();
        String section = "";
        for (String line : lines) {
            Matcher member = MEMBER.matcher(line);
            if (!member.matches()) {
                continue;
            }
            String key = unescape(member.group(1));
            if (!line.startsWith("   ")) {
                section = key;
            }
            if (section.equals("reason")) {
                reason = unescape(member.group(2));
            } else if (section.equals("counters") && member.group(3) != null) {
                Hooks.setCounter(key, Integer.parseInt(member.group(3)));
            } else if (section.equals("errors") && member.group(2) != null) {
                if (key.equals("kind")) {
                    errors.add(new HashMap<>());
                }
                errors.get(errors.size() - 1).put(key, unescape(member.group(2)));
            }
        }
    }

    private static String unescape(String text) {
        StringBuffer plain = new StringBuffer();
        Matcher escape = ESCAPE.matcher(text);
        while (escape.find()) {
            char character = escape.group(1) != null
                    ? (char) Integer.parseInt(escape.group(1), 16)
                    : "\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(escape.group(2)));
            escape.appendReplacement(plain, "");
            plain.append(character);
        }
        return escape.appendTail(plain).toString();
    }
}
