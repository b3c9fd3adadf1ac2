// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The two claims touch no promoted cell, and their order decides who runs the initialiser.
public class FootprintOfClassClaim {
    static class Lazy {
        static final Thread OWNER = Thread.currentThread();

        static void use() {}
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> Lazy.use());
        other.start();
        Lazy.use();
        other.join();
        assert Lazy.OWNER != other;
    }
}
