package cupper.fuzz;

import com.code_intelligence.jazzer.junit.Lifecycle;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** Plans the calls that JUnit would make around a test. Its engine is too slow to run for each input. */
final class TestSteps {
    private static final String JUPITER = "org.junit.jupiter.api.";

    private final Plan plan;
    private final List<Class<?>> nesting = new ArrayList<>(); // the outermost first
    private final boolean hasJUnit;

    TestSteps(Plan plan, boolean hasJUnit) {
        this.plan = plan;
        this.hasJUnit = hasJUnit;
        for (Class<?> type = plan.type; type != null; ) {
            nesting.add(0, type);
            type = type.isMemberClass() && !Modifier.isStatic(type.getModifiers()) ? type.getEnclosingClass() : null;
        }
    }

    void add() throws Refusal {
        plan.level = nesting.size() - 1;
        refuseExtensions(plan.method, plan.name());
        for (Parameter parameter : plan.method.getParameters()) refuseExtensions(parameter, plan.name());
        // To JUnit, all the inputs of such a fuzz test are one test.
        boolean isOneTest = plan.fuzzTest != null && plan.fuzzTest.lifecycle() == Lifecycle.PER_TEST;
        List<Step> before = isOneTest ? plan.setUp : plan.before;
        int made = 0;
        for (int level = 0; hasJUnit && level <= plan.level; level++) {
            refuseExtensionsOf(nesting.get(level));
            if (hasOneInstance(nesting.get(level))) {
                while (made <= level) plan.setUp.add(construction(made++));
            }
            plan.setUp.addAll(marked(level, BeforeAll.class, HierarchyTraversalMode.TOP_DOWN));
        }
        while (made <= plan.level) before.add(construction(made++));
        if (!hasJUnit) return;
        for (int level = 0; level <= plan.level; level++) {
            before.addAll(marked(level, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN));
            plan.after.addAll(0, marked(level, AfterEach.class, HierarchyTraversalMode.BOTTOM_UP));
            plan.tearDown.addAll(0, marked(level, AfterAll.class, HierarchyTraversalMode.BOTTOM_UP));
        }
        if (isOneTest) {
            plan.tearDown.addAll(0, plan.after);
            plan.after.clear();
        }
    }

    private static boolean hasOneInstance(Class<?> type) {
        TestInstance mark = AnnotationSupport.findAnnotation(type, TestInstance.class).orElse(null);
        String usual = System.getProperty("junit.jupiter.testinstance.lifecycle.default", "");
        return (mark == null ? usual.trim() : mark.value().name()).equalsIgnoreCase("PER_CLASS");
    }

    private Step construction(int level) throws Refusal {
        Class<?> type = nesting.get(level);
        if (Modifier.isAbstract(type.getModifiers())) {
            throw Refusal.mistake(type.getName() + " is abstract; name a class that inherits the test");
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == (level == 0 ? 0 : 1)) return new Step(level, constructor);
        }
        throw Refusal.unsupported("the parameters of the constructor of " + type.getName());
    }

    private List<Step> marked(int level, Class<? extends Annotation> mark, HierarchyTraversalMode order)
            throws Refusal {
        List<Step> steps = new ArrayList<>();
        for (Method method : AnnotationSupport.findAnnotatedMethods(nesting.get(level), mark, order)) {
            String name = "the @" + mark.getSimpleName() + " method " + method.getName();
            if (method.getParameterCount() > 0) throw Refusal.unsupported("the parameters of " + name);
            boolean isForAll = mark == BeforeAll.class || mark == AfterAll.class;
            if (isForAll && !Modifier.isStatic(method.getModifiers()) && !hasOneInstance(nesting.get(level))) {
                throw Refusal.unsupported(name + ", which is not static, without @TestInstance(PER_CLASS)");
            }
            steps.add(new Step(level, method));
        }
        return steps;
    }

    private static void refuseExtensionsOf(Class<?> type) throws Refusal {
        if (type == null || type == Object.class) return;
        refuseExtensions(type, type.getName());
        for (Field field : type.getDeclaredFields()) refuseExtensions(field, "the field " + field.getName());
        for (Class<?> implemented : type.getInterfaces()) refuseExtensionsOf(implemented);
        refuseExtensionsOf(type.getSuperclass());
    }

    /** Conditions do not matter, since the user has asked for this test. */
    private static void refuseExtensions(AnnotatedElement element, String place) throws Refusal {
        Annotation found = Marks.find(element,
                name -> name.startsWith(JUPITER + "extension.") || name.equals(JUPITER + "io.TempDir")
                        || name.equals(JUPITER + "AutoClose") || name.endsWith(".params.ParameterizedClass"),
                name -> name.startsWith(JUPITER + "condition.") || name.equals(Plan.PARAMETERIZED));
        if (found != null) {
            throw Refusal.unsupported("JUnit's @" + found.annotationType().getSimpleName() + " on " + place);
        }
    }
}
