// mode: check
// expect: exception java.lang.AssertionError
// A clone writes each field by itself, even two that share four bytes.
public class CloneIsHalfBuilt {
    static class Value implements Cloneable {
        byte first = 1, second = 2;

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
            assert seen == null || seen.second == 0 || seen.first == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
