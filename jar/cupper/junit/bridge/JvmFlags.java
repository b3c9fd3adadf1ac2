package cupper.junit.bridge;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;

/** The flags and properties of this JVM that are the test's, and not the JVM's own, the build tool's or the IDE's. */
final class JvmFlags {
    /** Debuggers and profilers. */
    private static final Pattern NATIVE_AGENT = Pattern.compile("-agentlib:|-agentpath:|-Xrun");

    /** The packages of the agents for coverage, and of those that IDEs and build tools add. */
    private static final Pattern TOOL_AGENT = Pattern.compile("(org\\.jacoco|com\\.intellij|org\\.jetbrains"
            + "|kotlinx\\.kover|kotlinx\\.coroutines\\.debug|org\\.eclipse\\.jdt|org\\.netbeans|org\\.gradle)\\.");

    /** cupper works these out as any JVM does, unless the command line gives them. */
    private static final Pattern SET_BY_JVM = Pattern.compile("java\\.(vm|runtime|specification|vendor|version).*"
            + "|java\\.(home|class\\.version|library\\.path|compiler)|jdk\\.debug|os\\.(name|arch|version)"
            + "|user\\.dir|(file|path|line)\\.separator|(native|stdin|stdout|stderr)\\.encoding"
            + "|sun\\.(arch|boot|cpu|io\\.unicode|java|jnu|management|os|stdout|stderr)\\..*");

    /** These steer the tools round the test, or have been turned into other flags. */
    private static final Pattern NOT_PASSED = Pattern.compile("java\\.class\\.path|jdk\\.module\\..*|cupper\\..*"
            + "|(surefire|org\\.gradle\\.(internal|native)|idea|intellij|debugger\\.agent|jacoco-agent)(\\..*)?"
            + "|com\\.sun\\.management\\..*|junit\\.platform\\.(reporting|output|listeners\\.uid)\\..*"
            + "|argLine|\\s*|.*=.*", Pattern.DOTALL);

    private JvmFlags() {}

    static List<String> of(Map<String, String> properties) throws IOException {
        List<String> given = ManagementFactory.getRuntimeMXBean().getInputArguments();
        List<String> flags = new ArrayList<>();
        for (String flag : given) {
            // A program that embeds the JVM also lists hooks here, such as "exit".
            if (flag.startsWith("-") && !flag.startsWith("-D") && !isToolAgent(flag)) {
                flags.add(flag);
            }
        }
        if (properties.containsKey("jdk.module.main")) {
            flags.add("--add-modules=" + properties.get("jdk.module.main"));
        }
        properties.forEach((key, value) -> {
            String flag = "-D" + key + "=" + value;
            boolean isToolManager = key.equals("java.security.manager") && value.contains("org.gradle.");
            // Maven's copies of the environment would only put its secrets in a replay file.
            boolean isCopy = key.startsWith("env.") && value.equals(System.getenv(key.substring("env.".length())));
            if (!isToolManager && !isCopy && !NOT_PASSED.matcher(key).matches()
                    && (!SET_BY_JVM.matcher(key).matches() || given.contains(flag))) {
                flags.add(flag);
            }
        });
        return flags;
    }

    private static boolean isToolAgent(String flag) throws IOException {
        if (!flag.startsWith("-javaagent:")) {
            return NATIVE_AGENT.matcher(flag).lookingAt();
        }
        try (JarFile jar = new JarFile(flag.substring("-javaagent:".length()).split("=", 2)[0])) {
            Manifest manifest = jar.getManifest();
            return TOOL_AGENT.matcher(manifest.getMainAttributes().getValue("Premain-Class")).lookingAt();
        }
    }
}
