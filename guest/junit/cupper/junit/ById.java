package cupper.junit;

import java.util.List;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/** Finds the test that a target names by its unique id in the JUnit Platform. */
final class ById {
    private ById() {}

    static boolean isId(String method) {
        return method.startsWith(Selection.UNIQUE_ID);
    }

    /** The plan is empty if the id is malformed or names nothing. */
    static TestPlan discover(Launcher launcher, LauncherDiscoveryRequestBuilder request, String id) {
        try {
            return launcher.discover(request.selectors(DiscoverySelectors.selectUniqueId(id)).build());
        } catch (JUnitException unresolved) {
            return launcher.discover(LauncherDiscoveryRequestBuilder.request().build());
        }
    }

    /** False if the plan has the test itself. Otherwise a template or factory may make it while it runs. */
    static boolean noteIfDynamic(Selection place, TestPlan plan) {
        String id = place.method();
        TestIdentifier maker = null;
        for (TestIdentifier engine : plan.getRoots()) {
            for (TestIdentifier node : plan.getDescendants(engine)) {
                if (node.getUniqueId().equals(id)) {
                    return false;
                }
                if (id.startsWith(node.getUniqueId() + "/") && !node.isTest() && plan.getChildren(node).isEmpty()) {
                    maker = node;
                }
            }
        }
        if (maker != null) {
            note(place, id, JUnit5.nameOf(plan, maker), JUnit5.tagsOf(maker));
        }
        return true;
    }

    private static void note(Selection place, String id, String name, List<String> tags) {
        String parent = id.substring(0, id.lastIndexOf("/["));
        String number = id.endsWith("]") ? id.substring(id.lastIndexOf('#') + 1, id.length() - 1) : "";
        if (JUnit5.endsIn(id, "dynamic-container:") || JUnit5.endsIn(id, "test-template:")
                || JUnit5.endsIn(id, "test-factory:")) {
            note(place.in(JUnit5.FAMILY_KIND, id), "rest", "", name, tags);
        } else if (!number.matches("[0-9]+")) {
            note(place.in(place.kind(), parent), "member", id, name, tags);
        } else if (JUnit5.uniqueIds(parent + "/" + number).contains(id)) {
            note(place.in(JUnit5.FAMILY_KIND, parent), "member", "/" + number, name, tags);
        }
    }

    /** The methods of a class template may have tags that the template lacks. */
    private static void note(Selection group, String kind, String member, String name, List<String> tags) {
        if (!group.container().contains("class-template:")) {
            group.noteTags(member, tags);
        }
        group.note(kind, member, name);
    }
}
