package cupper.method;

import cupper.api.Hooks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Tells the search what is being built, so that it can write that as Java; explore/method/script.h has its side.
 *
 * <p>A form is a piece of source with gaps. A run names a form, and then draws or names what fills each gap. The search
 * answers the methods that have no working body here.
 */
final class Script {
    /** A gap for one value. */
    static final String VALUE = "\1";

    /** In the order of the search's Dialect. */
    private static Dialect[] dialects;

    private static final List<String> FORMS = new ArrayList<>();

    private Script() {}

    static void open(Class<?> owner) {
        dialects = new Dialect[] {Dialect.REPORT, new Dialect(""), new Dialect(Dialect.packageOf(owner))};
    }

    /** A gap for a count, and then that many items. */
    static String repeated(String item, String separator) {
        return "\2" + separator + "\3" + item + "\4";
    }

    /** A gap for a count and that many primitives, which become an array. */
    static String primitives(char descriptor) {
        return "\5" + descriptor;
    }

    /** Gives the new form's number. */
    static int define(Function<Dialect, String> form) {
        for (Dialect dialect : dialects) FORMS.add(form.apply(dialect));
        return FORMS.size() / dialects.length - 1;
    }

    static List<String> forms() {
        return FORMS;
    }

    static void form(int number) {}

    /** Fills a gap with a primitive that was not drawn. */
    static void number(long bits, char descriptor) {}

    static void text(String text) {}

    /** Each of 0 to count - 1. */
    static int choose(int count) {
        Hooks.unsupported("the choices of --method outside its search");
        return 0;
    }

    /** Which earlier parameter is the same object as this one: -1, or one of the first {@code count} candidates. */
    static int chooseTwin(int index, int[] candidates, int count) {
        return choose(count);
    }

    /** Says that the method is about to be called. True if the search wants to be told what came of that. */
    static boolean enter() {
        return false;
    }
}
