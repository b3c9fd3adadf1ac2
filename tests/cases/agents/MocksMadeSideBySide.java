// mode: check
// release: 17
// jars: mockito-core.jar byte-buddy.jar byte-buddy-agent.jar objenesis.jar
// expect: ok
// prints: that Mockito is thread-safe
import static org.mockito.Mockito.mock;

public class MocksMadeSideBySide {
    static Runnable theirs;

    public static void main(String[] args) throws InterruptedException {
        mock(Runnable.class);
        Thread other = new Thread(() -> theirs = mock(Runnable.class));
        other.start();
        Runnable mine = mock(Runnable.class);
        other.join();
        assert mine != theirs && mine.getClass() == theirs.getClass();
    }
}
