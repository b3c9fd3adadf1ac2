package shop;

import java.util.concurrent.atomic.AtomicInteger;

/** Meant to sell no more than it has. The test and the decrement are each atomic, but not the two together. */
public class Stock {
    private final AtomicInteger items;

    public Stock(int items) {
        this.items = new AtomicInteger(items);
    }

    public boolean sell() {
        if (items.get() == 0) {
            return false;
        }
        items.decrementAndGet();
        return true;
    }

    public int left() {
        return items.get();
    }
}
