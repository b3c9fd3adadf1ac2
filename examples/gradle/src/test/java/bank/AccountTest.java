package bank;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cupper.junit.CupperTest;
import org.junit.jupiter.api.Test;

@CupperTest
class AccountTest {
    private final Account savings = new Account(100);
    private final Account current = new Account(100);

    @Test
    void depositsAddUp() throws InterruptedException {
        together(() -> savings.deposit(10), () -> savings.deposit(20));
        assertEquals(130, savings.balance());
    }

    @Test
    void transfersCross() throws InterruptedException {
        together(() -> savings.transferTo(current, 10), () -> current.transferTo(savings, 20));
        assertEquals(110, savings.balance());
    }

    private static void together(Runnable first, Runnable second) throws InterruptedException {
        Thread other = new Thread(first);
        other.start();
        second.run();
        other.join();
    }
}
