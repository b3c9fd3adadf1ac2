// mode: check
// expect: ok
// Every way of using a class comes after its initialiser.
import gov.nasa.jpf.vm.Verify;

public class ClassUsedByReflection {
    static int data, noise;

    static class Settings {
        static int size = data = 42;

        static void load() {}
    }

    static void use(int kind) {
        try {
            switch (kind) {
                case 0 -> Class.forName(Settings.class.getName());
                case 1 -> Settings.class.getDeclaredField("size").get(null);
                case 2 -> Settings.class.getDeclaredMethod("load").invoke(null);
                default -> Settings.class.getDeclaredConstructor().newInstance();
            }
        } catch (ReflectiveOperationException unexpected) {
            throw new IllegalStateException(unexpected);
        }
    }

    public static void main(String[] args) throws Exception {
        int kind = Verify.getInt(0, 3);
        both(Settings::load, () -> {
            noise = data;
            use(kind);
            assert data == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
