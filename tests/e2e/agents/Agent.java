import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/** The agent: it goes into a jar of its own. With the option "early" it changes the classes named Target... */
public class Agent {
    public static Instrumentation instrumentation;
    public static String started;

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
        started = "premain " + options;
        if ("early".equals(options)) given.addTransformer(new Replacing("Target", "first", "early"));
        if ("fails".equals(options)) throw new IllegalStateException("the agent fails");
    }

    public static void agentmain(String options, Instrumentation given) {
        instrumentation = given;
        started = "agentmain " + options;
    }

    public static byte[] replace(byte[] file, String from, String to) {
        return new String(file, StandardCharsets.ISO_8859_1).replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
    }

    /** Replaces a text by another of the same length, in the classes whose names have that start. */
    public static class Replacing implements ClassFileTransformer {
        private final String start, from, to;

        public Replacing(String start, String from, String to) {
            this.start = start;
            this.from = from;
            this.to = to;
        }

        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] file) {
            return name != null && name.startsWith(start) ? replace(file, from, to) : null;
        }
    }
}
