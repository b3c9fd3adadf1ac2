package cupper.junit;

import cupper.api.Hooks;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.launcher.PostDiscoveryFilter;

/** Gets hold of one of Jupiter's containers during discovery, to give it the selected member once it has started. */
final class LateMember implements PostDiscoveryFilter {
    private static final String DESCRIPTORS = "org.junit.jupiter.engine.descriptor.";

    private final UniqueId id;
    private final boolean isFamily;
    private TestDescriptor container;

    LateMember(String id, boolean isFamily) {
        this.id = UniqueId.parse(id);
        this.isFamily = isFamily;
    }

    /** Jupiter has no public way to admit a member of a family, so a release may lack the one that is used here. */
    static boolean fitsFamilies() {
        try {
            return filterGetter() != null && filterWidener() != null;
        } catch (ReflectiveOperationException absent) {
            return false;
        }
    }

    private static Method filterGetter() throws ReflectiveOperationException {
        return Main.load(DESCRIPTORS + "Filterable").getMethod("getDynamicDescendantFilter");
    }

    private static Method filterWidener() throws ReflectiveOperationException {
        return Main.load(DESCRIPTORS + "DynamicDescendantFilter").getMethod("allowUniqueIdPrefix", UniqueId.class);
    }

    @Override
    public FilterResult apply(TestDescriptor node) {
        TestDescriptor holder = isFamily ? node : node.getParent().orElse(node);
        boolean isOfGroup = holder.getUniqueId().equals(id) && (isFamily || node.isTest());
        if (isOfGroup) {
            container = holder;
        }
        return FilterResult.includedIf(isOfGroup);
    }

    /** Call it when the container has started, and before it looks at its children. Gives the member. */
    String admit() {
        if (isFamily) {
            return admitToFamily();
        }
        Map<String, TestDescriptor> members = new HashMap<>();
        for (TestDescriptor child : new ArrayList<>(container.getChildren())) {
            members.put(child.getUniqueId().toString(), child);
            container.removeChild(child);
        }
        String selected = Selection.askMember();
        TestDescriptor member = members.get(selected);
        if (member != null) {
            container.addChild(member);
        }
        return selected;
    }

    private String admitToFamily() {
        String selected = "";
        try {
            Object filter = filterGetter().invoke(container);
            Method widener = filterWidener();
            selected = Selection.askMember();
            for (String member : JUnit5.uniqueIds(id + selected)) {
                widener.invoke(filter, UniqueId.parse(member));
            }
        } catch (ReflectiveOperationException refused) {
            // JUnit would swallow an exception here, and the family would seem to have no members.
            Hooks.unsupported("this release of JUnit does not let its tests be split: " + refused);
        }
        return selected;
    }
}
