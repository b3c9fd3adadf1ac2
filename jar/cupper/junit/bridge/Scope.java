package cupper.junit.bridge;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Which tests cupper checks: the values of the property {@code cupper.check}. */
enum Scope {
    ALL, ANNOTATED, NONE;

    /** cupper loads this jar too, with the rest of the class path. There a test must simply run. */
    static final boolean IS_INSIDE_CUPPER = "cupper".equals(System.getProperty("java.vm.name"));

    static Scope of(Function<String, Optional<String>> parameters) {
        String value = parameters.apply("cupper.check").orElse("annotated");
        try {
            return valueOf(value.strip().toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException unknown) {
            throw new IllegalArgumentException("cupper.check must be all, annotated or none, not \"" + value + "\"");
        }
    }
}
