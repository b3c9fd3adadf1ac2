// mode: check
// expect: ok
// Strings, boxes, records, lambdas and immutable lists have only final fields.
import gov.nasa.jpf.vm.Verify;
import java.util.List;
import java.util.function.IntSupplier;

public class ImmutablesSurviveRaces {
    record Point(int x, int y) {}

    static Object shared;

    static Object make(int kind, int number) {
        IntSupplier lambda = () -> number;
        Object[] all = {"n" + number, number, new Point(number, number), List.of(number, 2, 3), lambda};
        return all[kind];
    }

    static String text(Object value) { return value instanceof IntSupplier lambda ? "" + lambda.getAsInt() : value.toString(); }

    public static void main(String[] args) throws Exception {
        int kind = Verify.getInt(0, 4);
        String expected = text(make(kind, 1000));
        both(() -> shared = make(kind, 1000), () -> {
            Object seen = shared;
            assert seen == null || text(seen).equals(expected);
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
