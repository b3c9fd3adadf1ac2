package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cupper.junit.CupperTest;
import org.junit.jupiter.api.Test;

class StockTest {
    @Test
    void sellsNothingWhenEmpty() {
        assertFalse(new Stock(0).sell());
    }

    @CupperTest(proof = true)
    void countsEverySale() throws InterruptedException {
        assertEquals(0, leftAfterTwoBuyers(new Stock(2)));
    }

    @CupperTest
    void sellsTheLastItemOnce() throws InterruptedException {
        assertEquals(0, leftAfterTwoBuyers(new Stock(1)));
    }

    private static int leftAfterTwoBuyers(Stock stock) throws InterruptedException {
        Thread other = new Thread(stock::sell);
        other.start();
        stock.sell();
        other.join();
        return stock.left();
    }
}
