// mode: check
// expect: exception java.lang.AssertionError
// A clone reads each field, as a copy constructor would.
public class CloneReadsStaleField {
    static class Value implements Cloneable {
        long data;

        Value copy() {
            try {
                return (Value) clone();
            } catch (CloneNotSupportedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static boolean ready;

    public static void main(String[] args) throws Exception {
        Value value = new Value();
        both(() -> { value.data = 42; ready = true; }, () -> {
            assert !ready || value.copy().data == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
