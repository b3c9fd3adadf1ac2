import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests as a build tool does, and prints a line for each outcome. */
public class Launch implements TestExecutionListener {
    /** Each word is Class, Class#method, a unique id, key=value, tag:NAME, loader:FOLDER or no-filters. */
    public static void main(String[] words) throws Exception {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        LauncherConfig.Builder config = LauncherConfig.builder();
        for (String word : words) {
            if (word.startsWith("tag:")) {
                request.filters(TagFilter.includeTags(word.substring(4)));
            } else if (word.startsWith("loader:")) {
                URL[] folder = {Path.of(word.substring(7)).toUri().toURL()};
                Thread.currentThread().setContextClassLoader(new URLClassLoader(folder));
            } else if (word.equals("no-filters")) {
                config.enablePostDiscoveryFilterAutoRegistration(false);
            } else if (word.startsWith("[engine:")) {
                request.selectors(DiscoverySelectors.selectUniqueId(word));
            } else if (word.contains("=")) {
                request.configurationParameter(word.split("=", 2)[0], word.split("=", 2)[1]);
            } else {
                request.selectors(word.contains("#") ? DiscoverySelectors.selectMethod(word)
                        : DiscoverySelectors.selectClass(word));
            }
        }
        LauncherFactory.create(config.build()).execute(request.build(), new Launch());
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        print(node, "SKIPPED", reason);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (node.isTest() || result.getThrowable().isPresent()) {
            print(node, result.getStatus().name(), result.getThrowable().map(Throwable::getMessage).orElse(""));
        }
    }

    private static void print(TestIdentifier node, String status, String message) {
        System.out.println("outcome\t" + node.getLegacyReportingName().replaceAll("\\((int|Path)?\\)", "") + "\t" + status + "\t"
                + URLEncoder.encode(message, StandardCharsets.UTF_8));
    }
}
