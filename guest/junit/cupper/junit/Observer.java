package cupper.junit;

import cupper.api.Hooks;

/** Told what becomes of each test. A name may also be a class's, when its set-up or tear-down is the cause. */
interface Observer {
    void started(String name);

    /** The test stands for others, which are made while it runs. */
    void expanded(String id, String name);

    void passed(String name);

    /** It is disabled, or an assumption does not hold. */
    void skipped(String name, String reason);

    void failed(String name, Throwable failure);

    /** It cannot be run as it is. */
    default void missed(String name, String reason) {
        Hooks.unsupported(name + ": " + reason);
    }
}
