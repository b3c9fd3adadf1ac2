// mode: check
// expect: exception java.lang.AssertionError
// A constructor that publishes `this` forfeits the guarantee.
public class FinalFieldOfEscapedObject {
    static FinalFieldOfEscapedObject shared;
    final int value;

    FinalFieldOfEscapedObject() {
        value = 42;
        shared = this;
    }

    public static void main(String[] args) throws Exception {
        both(FinalFieldOfEscapedObject::new, () -> {
            var seen = shared;
            assert seen == null || seen.value == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
