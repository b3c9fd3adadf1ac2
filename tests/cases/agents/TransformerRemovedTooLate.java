// mode: check
// jars: byte-buddy-agent.jar
// expect: exception java.lang.AssertionError
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import net.bytebuddy.agent.ByteBuddyAgent;

public class TransformerRemovedTooLate {
    static volatile boolean isRemoved;
    static boolean wasSeen;

    static class Late {}

    public static void main(String[] args) throws InterruptedException {
        Instrumentation agent = ByteBuddyAgent.install();
        ClassFileTransformer transformer = new ClassFileTransformer() {
            @Override
            public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] file) {
                if (name.endsWith("$Late")) wasSeen = true;
                return null;
            }
        };
        agent.addTransformer(transformer);
        Thread user = new Thread(() -> {
            if (isRemoved) new Late();
        });
        user.start();
        isRemoved = true;
        agent.removeTransformer(transformer);
        user.join();
        assert !wasSeen;
    }
}
