package cupper.junit.bridge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.engine.support.hierarchical.Node;

/**
 * Has cupper check the classes of JUnit 3 and 4 that the Vintage engine has found.
 *
 * <p>That engine can execute nothing but its own runners, so the stand-ins go to Jupiter's. They keep their ids, by
 * which an IDE finds them again. The build's filters must have been applied by then.
 */
final class Vintage {
    static final UniqueId ENGINE = UniqueId.forEngine("junit-vintage");

    private Vintage() {}

    static void move(TestDescriptor vintage, TestDescriptor jupiter, Settings outer) {
        // If Jupiter's discovery has failed, its root is a mere note of that.
        if (!(jupiter instanceof Node)) {
            return;
        }
        for (TestDescriptor runner : List.copyOf(vintage.getChildren())) {
            Settings settings = outer.within(runner);
            Map<String, TestDescriptor> methods = new LinkedHashMap<>();
            if (settings.isChecked() && runner.getSource().orElse(null) instanceof ClassSource type
                    && gatherMethods(runner, type.getClassName(), methods)) {
                StandIn group = new StandIn(runner, TestDescriptor.Type.CONTAINER);
                methods.values().forEach(test -> group.addChild(
                        new CheckedTest(test, (MethodSource) test.getSource().orElseThrow(), settings)));
                vintage.removeChild(runner);
                jupiter.addChild(group);
            }
        }
    }

    /** False if a test is not a method of the class, as in a suite. cupper could not be sure to select it. */
    private static boolean gatherMethods(TestDescriptor node, String className, Map<String, TestDescriptor> methods) {
        if (!node.getChildren().isEmpty()) {
            return node.getChildren().stream().allMatch(child -> gatherMethods(child, className, methods));
        }
        TestSource source = node.getSource().orElse(null);
        if (!(source instanceof MethodSource method) || !method.getClassName().equals(className)) {
            return false;
        }
        String name = method.getMethodName();
        methods.putIfAbsent(name, node.getDisplayName().equals(name) ? node : new Rows(node, method));
        return true;
    }

    /** All rows of a parameterized method. Their names may differ in each JVM, so they cannot be selected singly. */
    private static final class Rows extends AbstractTestDescriptor {
        Rows(TestDescriptor first, MethodSource source) {
            super(first.getUniqueId(), source.getMethodName(), source);
        }

        @Override
        public Type getType() {
            return Type.CONTAINER;
        }
    }
}
