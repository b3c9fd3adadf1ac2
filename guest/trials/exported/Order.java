package cupper.trials;

import java.io.Serializable;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;

/** What the worker is asked to check. */
final class Order implements Serializable {
    private static final long serialVersionUID = 1;

    /** Each answer is a line: this, one of the letters below, and a text in Base64. */
    static final String MARK = "cupper answers ";

    static final char PASSED = 'p';
    static final char FAILED = 'f';
    static final char SKIPPED = 's';

    /** The worker has ended, as an input took too long. The text has the methods to blame. */
    static final char STUCK = 't';

    Contract contract;
    long seed;
    int trials;
    long patienceMillis;
    URL[] classPath;
    final HashMap<String, String> properties = new HashMap<>();
    final ArrayList<String> tamed = new ArrayList<>();

    /** Only the first order to a worker has it. */
    String[] material;
}
