// mode: check
// expect: ok
// A class is initialised before any use of it.
public class ClassInitialiserOrders {
    static int data, noise;

    static class Settings {
        static { data = 42; }

        static void load() {}
    }

    static void use() {
        noise++;
        Settings.load();
        assert data == 42;
    }

    public static void main(String[] args) throws Exception {
        both(ClassInitialiserOrders::use, ClassInitialiserOrders::use);
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
