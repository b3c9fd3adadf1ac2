// mode: check
// expect: ok
// A constructor that hands `this` over properly loses no guarantee.
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

public class RegisteredObjectKeepsFinals {
    static final Queue<Object> all = new ConcurrentLinkedQueue<>();

    static class Part {
        Holder owner;
    }

    static class Holder {
        final int value;
        Part part = new Part();

        Holder() {
            value = 1;
            part.owner = this;
            all.add(this);
        }
    }

    static Holder shared;

    public static void main(String[] args) throws Exception {
        both(() -> { Holder made = new Holder(); shared = made; }, () -> {
            Holder seen = shared;
            Part part = seen == null ? null : seen.part;
            assert part == null || part.owner == null || seen.value == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
