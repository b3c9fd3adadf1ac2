// mode: check
// expect: ok
import java.io.*;

public class LockFileHasOneWinner {
    static final boolean[] WON = new boolean[2];

    static void claim(int who) {
        try {
            WON[who] = new File("lock").createNewFile();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> claim(1));
        other.start();
        claim(0);
        other.join();
        assert WON[0] != WON[1];
    }
}
