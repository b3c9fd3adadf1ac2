package cupper.junit.bridge;

import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/** Keeps the configuration of a discovery for {@link Takeover}, since JUnit gives a filter none. */
public final class Discovery implements LauncherDiscoveryListener {
    private static final ThreadLocal<Deque<ConfigurationParameters>> UNDER_WAY = new ThreadLocal<>();

    /** For JUnit to call. */
    public Discovery() {}

    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        if (!Scope.IS_INSIDE_CUPPER) {
            if (UNDER_WAY.get() == null) {
                UNDER_WAY.set(new ArrayDeque<>());
            }
            UNDER_WAY.get().push(request.getConfigurationParameters());
        }
    }

    @Override
    public void launcherDiscoveryFinished(LauncherDiscoveryRequest request) {
        if (!Scope.IS_INSIDE_CUPPER) {
            UNDER_WAY.get().pop();
        }
    }

    /** Null inside cupper, and if the launcher has not loaded this listener. */
    static ConfigurationParameters parameters() {
        return Scope.IS_INSIDE_CUPPER || UNDER_WAY.get() == null ? null : UNDER_WAY.get().peek();
    }
}
