package cupper.trials;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;

/** How the code that a contract was written for differs from the code at hand. By itself, in nothing. */
class History {
    static final History NONE = new History();

    /** What a member that the type lacks is called now, or null. */
    String renamed(Class<?> type, String name) {
        return null;
    }

    /** A contract to put in place of a call, or null. {@code found} is what the call would run, or null. */
    Contract standIn(Class<?> type, String name, Term[] arguments, Executable found) {
        return null;
    }

    /** Whether the contract's code had the field, so that a write to it would have been mentioned. */
    boolean knows(Field field) {
        return true;
    }
}
