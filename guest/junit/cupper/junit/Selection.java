package cupper.junit;

/**
 * Names one test in three parts: the kind of test, its group, and the member of the group. The runner asks for each
 * part as late as it can, since tests share all that it has done by then (src/jdk/junit.h).
 *
 * @param method as the user gave it, or empty
 * @param container the framework's own name for the group, or empty
 */
record Selection(String kind, Class<?> owner, String method, String container) {
    /** How a {@code method} begins that is the unique id of a test of the JUnit Platform. */
    static final String UNIQUE_ID = "[engine:";

    private static final String BETWEEN_PARTS = "\036";
    private static final String WITHIN_GROUP = "\037";

    static String askKind() {
        return Host.part(0);
    }

    static Selection askGroup(String kind) throws ClassNotFoundException {
        String[] group = Host.part(1).split(WITHIN_GROUP, 3);
        Host.addToApplication(group[0]);
        return new Selection(kind, Main.load(group[0]), group[1], group[2]);
    }

    static String askMember() {
        return Host.part(2);
    }

    Selection in(String otherKind, String otherContainer) {
        return new Selection(otherKind, owner, method, otherContainer);
    }

    String idOf(String member) {
        return kind + BETWEEN_PARTS + owner.getName() + WITHIN_GROUP + method + WITHIN_GROUP + container + BETWEEN_PARTS
                + member;
    }

    /** Call it before {@link #note}. A test without this note is kept whichever tags are asked for. */
    void noteTags(String member, Iterable<String> tags) {
        Host.note("tags", owner.getName(), idOf(member), String.join("\n", tags));
    }

    /** Notes a "test", or a "family" whose members get a slash and a number added. */
    void note(String noteKind, String member, String name) {
        Host.note(noteKind, owner.getName(), idOf(member), name);
    }
}
