// mode: check
// expect: exception java.lang.AssertionError
// A handler runs in a thread of its own.
import sun.misc.Signal;

public class SignalHandlerRaces {
    static volatile boolean stopping;

    public static void main(String[] args) {
        Signal.handle(new Signal("TERM"), signal -> stopping = true);
        Signal.raise(new Signal("TERM"));
        assert !stopping;
    }
}
