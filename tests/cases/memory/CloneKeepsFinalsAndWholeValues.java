// mode: check
// expect: ok
// Its final fields are seen, and its others are old or new but never torn.
public class CloneKeepsFinalsAndWholeValues {
    static class Value implements Cloneable {
        final Object kept = new Object();
        long wide = -1;
        short narrow = -1;
        String text = "text";

        Value copy() {
            try {
                return (Value) clone();
            } catch (CloneNotSupportedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static Value shared;

    public static void main(String[] args) throws Exception {
        Value original = new Value();
        both(() -> shared = original.copy(), () -> {
            Value seen = shared;
            if (seen == null) return;
            long wide = seen.wide;
            assert seen.kept == original.kept && (wide == 0 || wide == -1);
        });
        assert shared.wide == -1 && shared.narrow == -1 && shared.text.equals("text");
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
