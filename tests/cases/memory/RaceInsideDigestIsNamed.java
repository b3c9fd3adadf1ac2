// mode: check
// expect: ok
// prints: that races inside the JDK do no harm
// No read inside java.security is stale, and the verdict says so.
import java.security.MessageDigest;

public class RaceInsideDigestIsNamed {
    static MessageDigest digest;

    public static void main(String[] args) throws Exception {
        digest = MessageDigest.getInstance("MD5");
        both(() -> digest.update((byte) 1), () -> digest.reset());
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
