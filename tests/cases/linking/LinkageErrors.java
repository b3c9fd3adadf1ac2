// mode: run
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Classes that compiled, and no longer fit together once a name in one of them has been changed. */
public class LinkageErrors {
    /** Defines this file's other classes itself. In `victim` it replaces names by others. */
    static class Editor extends ClassLoader {
        final String victim;
        final String[] edits;
        final Map<String, ClassLoader> elsewhere = new HashMap<>();

        Editor(String victim, String... edits) {
            super("editor", null);
            this.victim = victim;
            this.edits = edits;
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (elsewhere.containsKey(name)) return elsewhere.get(name).loadClass(name);
            try (var in = LinkageErrors.class.getResourceAsStream(name + ".class")) {
                if (in == null) throw new ClassNotFoundException(name);
                String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
                for (int i = 0; name.equals(victim) && i < edits.length; i += 2) text = text.replace(edits[i], edits[i + 1]);
                return defineClass(null, text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
            } catch (java.io.IOException e) {
                throw new AssertionError(e);
            }
        }
    }

    static void attempt(Editor loader, String name, boolean withMessage) {
        try {
            Class.forName(name, true, loader);
            System.out.println(name + " links");
        } catch (Throwable e) {
            String message = withMessage ? e.getMessage().replaceAll("@[0-9a-f]+", "") : "";
            System.out.println(name + " " + e.getClass().getName() + " " + message);
        }
    }

    static void edited(String name, boolean withMessage, String... edits) {
        attempt(new Editor(name, edits), name, withMessage);
    }

    public static void main(String[] args) throws Exception {
        for (String name : List.of("Heir", "Caller", "Confuser", "Prober", "Signer")) edited(name, true);
        edited("Heir", true, "OpenBase", "ShutBase");
        edited("Heir", true, "OpenBase", "Contract");
        edited("Heir", true, "OpenBase", "LostBase");
        edited("Heir", false, "OpenBase", "SealBase");
        edited("Heir", false, "loose", "fixed");
        edited("Heir", false, "\0\4Heir", "\0\6java/H");
        edited("Signer", false, "Contract", "OpenBase");
        edited("OpenBase", true, "\0\20java/lang/Object", "\0\10OpenBase");
        edited("Caller", true, "loose", "loser");
        edited("Caller", true, "loose", "privy");
        edited("Caller", true, "count", "mount");
        edited("Caller", true, "count", "inner");
        edited("Caller", false, "count", "total");
        edited("Caller", false, "count", "limit");
        attempt(new Editor("Signer", "sign", "sigh"), "Caller", true);
        // The method is never called, and neither class has been loaded when it is verified.
        edited("Confuser", false, "LHeir;", "LLone;");
        edited("Confuser", true, "LHeir;", "LGone;");
        edited("Prober", false, "hashCode", "finalize", "\0\3()I", "\0\3()V", "\127\261", "\0\261");

        // Two loaders each have a Parcel, which one passes to the other.
        for (boolean loadsEarly : new boolean[] {false, true}) {
            Editor sender = new Editor(""), receiver = new Editor("");
            sender.elsewhere.put("LinkageErrors$Receiver", receiver);
            if (loadsEarly) attempt(receiver, "LinkageErrors$Parcel", false);
            attempt(sender, "LinkageErrors$Sender", false);
        }
        Editor parent = new Editor(""), child = new Editor("");
        child.elsewhere.put("LinkageErrors$Receiver", parent);
        attempt(parent, "LinkageErrors$Parcel", false);
        attempt(child, "LinkageErrors$Parcel", false);
        attempt(child, "LinkageErrors$Overrider", false);
        child = new Editor("");
        child.elsewhere.put("OpenBase", parent);
        attempt(child, "Heir", false);
        String guest = "LinkageErrors$Parcel";
        System.out.println(new Editor(guest, "\0\15LinkageErrors", "\0\4Gone").loadClass(guest).getNestHost());
    }

    public static class Parcel { public int weight; }
    public static class Receiver { public int take(Parcel parcel) { return parcel.weight; } }
    public static class Sender { static { new Receiver().take(new Parcel()); } }
    public static class Overrider extends Receiver { @Override public int take(Parcel parcel) { return 0; } }
}

class OpenBase {
    int count;
    static int total;
    final int limit = total;
    private int inner;
    long loose(int[] numbers, String text) { return 0; }
    final long fixed(int[] numbers, String text) { return 0; }
    private long privy(int[] numbers, String text) { return 0; }
}

final class ShutBase {}
sealed class SealBase permits Chosen {}
final class Chosen extends SealBase {}
class Lone {}
interface Contract { void sign(); }
class Signer implements Contract { public void sign() {} }
class Heir extends OpenBase { @Override long loose(int[] numbers, String text) { return 1; } }
class Confuser { static int peek(Heir heir) { return ((OpenBase) heir).count; } }
class Prober { static void touch(Object other) { other.hashCode(); } }

class Caller {
    static {
        new OpenBase().loose(null, "");
        new OpenBase().count = 1;
        ((Contract) new Signer()).sign();
    }
}
