package cupper.junit.bridge;

import cupper.junit.CupperTest;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.suite.api.ConfigurationParameter;

/**
 * How to check the tests at one place in the tree: the build's properties, refined by each annotation on the way.
 *
 * @param properties the system properties and JUnit's parameters, as they were before any test could change them
 */
record Settings(Map<String, String> properties, boolean isChecked, double seconds, boolean needsProof,
        List<String> options) {
    private static final double DEFAULT_SECONDS = 10;

    /** Those at the root of an engine. Empty if none of its tests is to be checked. */
    static Optional<Settings> of(ConfigurationParameters parameters, TestDescriptor engine) {
        Map<String, String> properties = snapshot(parameters);
        addThoseOfSuites(engine, properties);
        Function<String, Optional<String>> property = key -> Optional.ofNullable(properties.get(key));
        Scope scope = Scope.of(property);
        return scope == Scope.NONE ? Optional.empty() : Optional.of(new Settings(properties, scope == Scope.ALL,
                property.apply("cupper.seconds").map(Settings::parseSeconds).orElse(DEFAULT_SECONDS), false,
                property.apply("cupper.options").filter(words -> !words.isBlank())
                        .map(words -> List.of(words.strip().split("\\s+"))).orElse(List.of())));
    }

    /** Only a suite has engines below it, so its annotation is loaded only where the class path has it. */
    private static void addThoseOfSuites(TestDescriptor node, Map<String, String> properties) {
        node.getParent().ifPresent(parent -> addThoseOfSuites(parent, properties));
        if (node.getSource().orElse(null) instanceof ClassSource suite) {
            for (ConfigurationParameter parameter
                    : AnnotationSupport.findRepeatableAnnotations(suite.getJavaClass(), ConfigurationParameter.class)) {
                properties.put(parameter.key(), parameter.value());
            }
        }
    }

    private static Map<String, String> snapshot(ConfigurationParameters parameters) {
        Map<String, String> all = new TreeMap<>();
        Properties system = System.getProperties();
        system.stringPropertyNames().forEach(key -> all.put(key, system.getProperty(key, "")));
        for (String key : parameters.keySet()) {
            if (!key.isBlank()) {
                parameters.get(key).ifPresent(value -> all.put(key, value));
            }
        }
        return all;
    }

    private static double parseSeconds(String text) {
        if (!text.strip().matches("\\d*\\.?\\d+") || Double.parseDouble(text) == 0) {
            throw new IllegalArgumentException("cupper.seconds must be a number above 0, not \"" + text + "\"");
        }
        return Double.parseDouble(text);
    }

    Settings within(TestDescriptor node) {
        TestSource source = node.getSource().orElse(null);
        AnnotatedElement element = source instanceof MethodSource method ? method.getJavaMethod()
                : source instanceof ClassSource type ? type.getJavaClass() : null;
        return AnnotationSupport.findAnnotation(Optional.ofNullable(element), CupperTest.class)
                .map(this::with).orElse(this);
    }

    private Settings with(CupperTest annotation) {
        List<String> joined = new ArrayList<>(options);
        joined.addAll(List.of(annotation.options()));
        return new Settings(properties, true, annotation.seconds() == 0 ? seconds : annotation.seconds(),
                needsProof || annotation.proof(), joined);
    }
}
