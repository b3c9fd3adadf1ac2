// mode: check
// expect: ok
// prints: assuming no load buffering
// Either value will do, and the verdict says what was left out.
public class HarmlessRace {
    static int cached;

    static int get() {
        int seen = cached;
        if (seen == 0) cached = seen = 7;
        return seen;
    }

    public static void main(String[] args) throws Exception {
        both(() -> get(), () -> { assert get() == 7; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
