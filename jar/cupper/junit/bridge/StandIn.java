package cupper.junit.bridge;

import java.util.Set;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.hierarchical.EngineExecutionContext;
import org.junit.platform.engine.support.hierarchical.Node;

/** Looks like a class or method of tests to filters and reports, but runs none of its code. */
class StandIn extends AbstractTestDescriptor implements Node<EngineExecutionContext> {
    private final Type type;
    private final Set<TestTag> tags;
    private final String reportingName;
    private final ExecutionMode mode;

    /** The original must still be in its tree, from which it inherits tags and the mode. */
    StandIn(TestDescriptor original, Type type) {
        super(original.getUniqueId(), original.getDisplayName(), original.getSource().orElse(null));
        this.type = type;
        tags = original.getTags();
        reportingName = original.getLegacyReportingName();
        mode = original instanceof Node<?> node ? node.getExecutionMode() : ExecutionMode.SAME_THREAD;
    }

    @Override
    public Type getType() {
        return type;
    }

    @Override
    public Set<TestTag> getTags() {
        return tags;
    }

    @Override
    public String getLegacyReportingName() {
        return reportingName;
    }

    @Override
    public ExecutionMode getExecutionMode() {
        return mode;
    }
}
