// mode: check
// jars: byte-buddy-agent.jar
// expect: ok
// The initialiser could be run once before the search, but what it calls has been redefined by the time that it runs.
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import net.bytebuddy.agent.ByteBuddyAgent;

class Defaults {
    static String name() { return "first"; }
}

class Settings {
    static final String NAME = Defaults.name();
}

public class InitialiserCallsRedefinedCode {
    static int races;

    public static void main(String[] args) throws Exception {
        Instrumentation agent = ByteBuddyAgent.install();
        byte[] file = ClassLoader.getSystemResourceAsStream("Defaults.class").readAllBytes();
        String edited = new String(file, StandardCharsets.ISO_8859_1).replace("first", "other");
        Thread other = new Thread(() -> races++);
        other.start();
        races++;
        other.join();
        agent.redefineClasses(new ClassDefinition(Defaults.class, edited.getBytes(StandardCharsets.ISO_8859_1)));
        assert Settings.NAME.equals("other");
    }
}
