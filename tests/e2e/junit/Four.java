import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeTrue;

import java.util.concurrent.CountDownLatch;
import org.junit.After;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

public class Four {
    int count;
    int expected;

    @After
    public void compare() {
        assertEquals(expected, count);
    }

    @Test
    public void losesAnUpdate() throws InterruptedException {
        expected = 2;
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
    }

    @Test(expected = ArithmeticException.class)
    public void throwsAsExpected() {
        count = 1 / expected;
    }

    @Test(timeout = 1000)
    public void endsInTime() {}

    @Test(timeout = 1000)
    public void hangs() throws InterruptedException {
        new CountDownLatch(1).await();
    }

    @Test
    public void exits() {
        System.exit(0);
    }

    @Test
    public void assumes() {
        assumeTrue("no luck", false);
    }

    @Ignore
    @Test
    public void ignored() {}

    @RunWith(Parameterized.class)
    public static class Squares {
        @Parameterized.Parameter public int number;

        @Parameterized.Parameters
        public static Object[] numbers() {
            return new Object[] {1, 2};
        }

        @Test
        public void equalsItsSquare() {
            assertEquals(number, number * number);
        }
    }
}
