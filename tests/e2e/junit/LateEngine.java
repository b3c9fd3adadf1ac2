import org.junit.platform.engine.*;
import org.junit.platform.engine.support.descriptor.*;

/** Finds a container that has no children until it runs, as Jupiter does for a parameterized class. */
public class LateEngine implements TestEngine {
    @Override
    public String getId() {
        return "late";
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        TestDescriptor engine = new EngineDescriptor(id, "late");
        engine.addChild(new AbstractTestDescriptor(id.append("template", "1"), "template", ClassSource.from("Template")) {
            @Override
            public Type getType() {
                return Type.CONTAINER;
            }

            @Override
            public boolean mayRegisterTests() {
                return true;
            }
        });
        return engine;
    }

    @Override
    public void execute(ExecutionRequest request) {}
}
