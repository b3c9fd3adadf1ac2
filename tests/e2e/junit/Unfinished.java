import java.util.Random;
import org.junit.Test;

public class Unfinished {
    static native void absent();

    @Test
    public void isDeep() {
        for (int i = 0; i < 100; i++) {
            new Random().nextBoolean();
        }
    }

    @Test
    public void isNative() {
        absent();
    }

    @Test
    public void isDeepOrNative() {
        if (new Random().nextBoolean()) {
            absent();
        }
        isDeep();
    }

    @Test
    public void exits() {
        System.exit(0);
    }
}
