// mode: check
// jars: byte-buddy-agent.jar
// expect: exception java.lang.IllegalStateException
// The first path redefines the class too, and the next must find the old code again.
import gov.nasa.jpf.vm.Verify;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import net.bytebuddy.agent.ByteBuddyAgent;

class Edited {
    static String text() { return "first"; }
}

public class CallRacesWithRedefinition {
    public static void main(String[] args) throws Exception {
        Instrumentation agent = ByteBuddyAgent.install();
        byte[] file = ClassLoader.getSystemResourceAsStream("Edited.class").readAllBytes();
        String edited = new String(file, StandardCharsets.ISO_8859_1).replace("first", "other");
        ClassDefinition definition = new ClassDefinition(Edited.class, edited.getBytes(StandardCharsets.ISO_8859_1));
        boolean hasReader = Verify.getBoolean();
        assert Edited.text() == "first";
        Thread reader = new Thread(() -> {
            if (Edited.text() != Edited.text()) throw new IllegalStateException();
        });
        if (hasReader) reader.start();
        agent.redefineClasses(definition);
    }
}
