package cupper.junit.bridge;

import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test that is about to run once, though it asks to be checked. That happens if {@link Takeover} missed it. */
public final class Guard implements BeforeEachCallback {
    /** For JUnit to call. */
    public Guard() {}

    @Override
    public void beforeEach(ExtensionContext context) {
        if (Scope.IS_INSIDE_CUPPER) {
            return;
        }
        if (Scope.of(context::getConfigurationParameter) == Scope.NONE) {
            System.out.println("cupper: " + context.getRequiredTestClass().getName() + "#"
                    + context.getRequiredTestMethod().getName() + " runs once, unchecked, since cupper.check is none");
            return;
        }
        throw new ExtensionConfigurationException(context.getUniqueId().contains("class-template:")
                ? "in a parameterized class, @CupperTest must be on the class"
                : "@CupperTest needs junit-platform-launcher 1.9 or later, with its automatic registration of "
                        + "filters and listeners left on");
    }
}
