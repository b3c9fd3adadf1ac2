package cupper.junit.bridge;

import cupper.junit.CupperTest;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.engine.support.hierarchical.EngineExecutionContext;
import org.junit.platform.engine.support.hierarchical.Node;

/** A test method that cupper runs. If it makes tests, as a parameterized one does, each verdict becomes a child. */
final class CheckedTest extends StandIn {
    private final MethodSource source;
    private final Settings settings;

    CheckedTest(TestDescriptor original, MethodSource source, Settings settings) {
        super(original, isInClassTemplate(original) ? Type.CONTAINER : original.getType());
        this.source = source;
        this.settings = settings;
        Omissions.noteReached(getUniqueId());
    }

    static boolean isClassTemplate(UniqueId.Segment segment) {
        return segment.getType().endsWith("class-template");
    }

    private static boolean isInClassTemplate(TestDescriptor test) {
        return test.getUniqueId().getSegments().stream().anyMatch(CheckedTest::isClassTemplate);
    }

    @Override
    public boolean mayRegisterTests() {
        return isContainer();
    }

    /** Saves starting cupper. Other conditions run code, so they are evaluated there, and abort the test. */
    @Override
    public SkipResult shouldBeSkipped(EngineExecutionContext context) {
        Optional<Disabled> disabled = AnnotationSupport.findAnnotation(source.getJavaMethod(), Disabled.class)
                .or(() -> AnnotationSupport.findAnnotation(source.getJavaClass(), Disabled.class));
        if (disabled.isEmpty() || settings.properties().containsKey("junit.jupiter.conditions.deactivate")) {
            return SkipResult.doNotSkip();
        }
        return SkipResult.skip(disabled.get().value().isBlank() ? "@Disabled" : disabled.get().value());
    }

    @Override
    public EngineExecutionContext execute(EngineExecutionContext context, DynamicTestExecutor children)
            throws IOException, InterruptedException {
        // The annotation has made it a test of Jupiter's, which would run it without its set-up and rules.
        if (!isOfVintage() && isAnnotatedTestOfJUnit4(source.getJavaMethod())) {
            throw new ExtensionConfigurationException("for a test of JUnit 4, @CupperTest must be on the class");
        }
        // In a parameterized class, a method gets its real id only as each invocation of the class starts.
        String selection = isOfVintage() || isInClassTemplate(this) ? source.getMethodName() : idInJupiter();
        List<Verdict> verdicts = Search.run(source.getJavaClass(), selection, settings);
        if (isTest()) {
            // There are several only if the test was also found on other paths.
            verdicts.stream().max(Verdict.BY_GRAVITY).orElseThrow().deliver(source, settings.needsProof());
        } else {
            for (int i = 0; i < verdicts.size(); i++) {
                Invocation invocation = new Invocation(i + 1, verdicts.get(i));
                addChild(invocation);
                children.execute(invocation);
            }
        }
        return context;
    }

    private boolean isOfVintage() {
        return getUniqueId().hasPrefix(Vintage.ENGINE);
    }

    /** By name, since most class paths lack JUnit 4. */
    private static boolean isAnnotatedTestOfJUnit4(Method method) {
        return AnnotationSupport.isAnnotated(method, CupperTest.class) && Stream.of(method.getAnnotations())
                .anyMatch(annotation -> annotation.annotationType().getName().equals("org.junit.Test"));
    }

    /** Without the suites that may be round it. */
    private String idInJupiter() {
        UniqueId id = null;
        for (UniqueId.Segment segment : getUniqueId().getSegments()) {
            if (Takeover.isJupiter(segment)) {
                id = Takeover.JUPITER;
            } else if (id != null) {
                id = id.append(segment);
            }
        }
        return id.toString();
    }

    private final class Invocation extends AbstractTestDescriptor implements Node<EngineExecutionContext> {
        private final int number;
        private final Verdict verdict;

        Invocation(int number, Verdict verdict) {
            super(invocationId(number), verdict.nameWithin(source.getMethodName()), source);
            this.number = number;
            this.verdict = verdict;
        }

        @Override
        public Type getType() {
            return Type.TEST;
        }

        /** Surefire tells invocations apart by the number at the end. JUnit 4 counts from 0. */
        @Override
        public String getLegacyReportingName() {
            return CheckedTest.this.getLegacyReportingName() + "[" + (isOfVintage() ? number - 1 : number) + "]";
        }

        @Override
        public ExecutionMode getExecutionMode() {
            return ExecutionMode.SAME_THREAD;
        }

        @Override
        public EngineExecutionContext execute(EngineExecutionContext context, DynamicTestExecutor none) {
            verdict.deliver(source, settings.needsProof());
            return context;
        }
    }

    /** Jupiter must be able to resolve it, for when an IDE runs the failed tests again. */
    private UniqueId invocationId(int number) {
        boolean isFactory = getUniqueId().getLastSegment().getType().equals("test-factory");
        return getUniqueId().append(isFactory ? "dynamic-test" : "test-template-invocation", "#" + number);
    }
}
