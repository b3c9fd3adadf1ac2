package cupper.junit.bridge;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/** Follows a discovery of tests, since JUnit tells {@link Takeover}, a filter, neither its settings nor its end. */
public final class Discovery implements LauncherDiscoveryListener {
    private record UnderWay(ConfigurationParameters parameters, Map<UniqueId, TestDescriptor> engines) {}

    /** An engine may start a launcher of its own while it discovers. */
    private static final ThreadLocal<Deque<UnderWay>> STACK = new ThreadLocal<>();

    /** For JUnit to call. */
    public Discovery() {}

    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        if (!Scope.IS_INSIDE_CUPPER) {
            if (STACK.get() == null) {
                STACK.set(new ArrayDeque<>());
            }
            STACK.get().push(new UnderWay(request.getConfigurationParameters(), new HashMap<>()));
        }
    }

    @Override
    public void launcherDiscoveryFinished(LauncherDiscoveryRequest request) {
        if (!Scope.IS_INSIDE_CUPPER) {
            UnderWay ended = STACK.get().pop();
            TestDescriptor vintage = ended.engines.get(Vintage.ENGINE), jupiter = ended.engines.get(Takeover.JUPITER);
            if (vintage != null && jupiter != null) {
                Settings.of(ended.parameters, vintage).ifPresent(settings -> Vintage.move(vintage, jupiter, settings));
            }
        }
    }

    static void noteEngine(TestDescriptor root) {
        current().ifPresent(discovery -> discovery.engines.put(root.getUniqueId(), root));
    }

    /** Empty if no test is to be checked, and if the launcher has not loaded this listener. */
    static Optional<Settings> settingsAt(TestDescriptor engine) {
        return current().flatMap(discovery -> Settings.of(discovery.parameters, engine));
    }

    private static Optional<UnderWay> current() {
        return Scope.IS_INSIDE_CUPPER ? Optional.empty() : Optional.ofNullable(STACK.get()).map(Deque::peek);
    }
}
