// mode: check
// release: 17
// jars: mockito-core.jar byte-buddy.jar byte-buddy-agent.jar objenesis.jar
// expect: exception java.lang.AssertionError
// prints: IntUnaryOperator$Mock@1.applyAsInt(2) gives 5
// Mockito stubs the latest call of the mock, which may be the other thread's.
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.util.function.IntUnaryOperator;

public class StubbingRacesWithCall {
    public static void main(String[] args) throws InterruptedException {
        IntUnaryOperator prices = mock(IntUnaryOperator.class);
        Thread other = new Thread(() -> prices.applyAsInt(2));
        other.start();
        when(prices.applyAsInt(1)).thenReturn(5);
        other.join();
        assert prices.applyAsInt(1) == 5;
    }
}
