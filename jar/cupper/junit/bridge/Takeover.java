package cupper.junit.bridge;

import cupper.junit.CupperTest;
import java.util.List;
import org.junit.jupiter.api.TestTemplate;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * Replaces each of Jupiter's tests that cupper is to check by a {@link CheckedTest}.
 *
 * <p>An extension could only skip the test's methods. Its constructor, its other extensions and its timeout would
 * still act in this JVM, on a test that has not run. A filter sees the tree of tests before any of that, needs no
 * setting to be loaded, and comes before the build's own filters, which so apply to the replacements.
 */
public final class Takeover implements PostDiscoveryFilter {
    static final UniqueId JUPITER = UniqueId.forEngine("junit-jupiter");

    /** For JUnit to call. */
    public Takeover() {}

    @Override
    public FilterResult apply(TestDescriptor node) {
        if (node.isRoot()) {
            Discovery.noteEngine(node);
        }
        // In a suite, the engine is not a root.
        if (isJupiter(node.getUniqueId().getLastSegment())) {
            dropDoubles(node);
            Discovery.settingsAt(node).ifPresent(settings -> replaceBelow(node, settings));
        }
        return FilterResult.included(null);
    }

    static boolean isJupiter(UniqueId.Segment segment) {
        return segment.equals(JUPITER.getLastSegment());
    }

    /** The annotation includes {@code @Test}, so Jupiter lists a parameterized or repeated test as a plain one too. */
    private static void dropDoubles(TestDescriptor parent) {
        for (TestDescriptor node : List.copyOf(parent.getChildren())) {
            UniqueId.Segment last = node.getUniqueId().getLastSegment();
            if (!last.getType().equals("method")) {
                dropDoubles(node);
            } else if (node.getSource().orElse(null) instanceof MethodSource source
                    && AnnotationSupport.isAnnotated(source.getJavaMethod(), TestTemplate.class)
                    && AnnotationSupport.isAnnotated(source.getJavaMethod(), CupperTest.class)) {
                parent.removeChild(node);
            }
        }
    }

    private static void replaceBelow(TestDescriptor parent, Settings settings) {
        List<TestDescriptor> children = List.copyOf(parent.getChildren());
        List<TestDescriptor> replacements = children.stream().map(child -> replacement(child, settings)).toList();
        if (replacements.stream().anyMatch(StandIn.class::isInstance)) {
            children.forEach(parent::removeChild);
            replacements.forEach(parent::addChild);
        }
    }

    private static TestDescriptor replacement(TestDescriptor node, Settings outer) {
        Settings settings = outer.within(node);
        if (node.getSource().orElse(null) instanceof MethodSource source) {
            return settings.isChecked() ? new CheckedTest(node, source, settings) : node;
        }
        if (isAllChecked(node, settings)) {
            StandIn group = new StandIn(node, TestDescriptor.Type.CONTAINER);
            node.getChildren().forEach(child -> group.addChild(replacement(child, settings)));
            return group;
        }
        // A parameterized class copies its children for each invocation, which it can do only with Jupiter's own.
        if (!CheckedTest.isClassTemplate(node.getUniqueId().getLastSegment())) {
            replaceBelow(node, settings);
        }
        return node;
    }

    private static boolean isAllChecked(TestDescriptor node, Settings settings) {
        return settings.isChecked() || !node.getChildren().isEmpty()
                && node.getChildren().stream().allMatch(child -> isAllChecked(child, settings.within(child)));
    }
}
