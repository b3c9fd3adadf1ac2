/** A lost update. */
public class Lost {
    volatile int value;

    void increment() {
        int seen = value; // reads
        value = seen + 1; // writes
    }

    static void race(Lost counter) throws InterruptedException {
        Thread other = new Thread(counter::increment, "other");
        other.start();
        counter.increment();
        other.join();
        System.out.println("joined"); // joined
    }

    public static void main(String[] args) throws InterruptedException {
        Lost counter = new Lost();
        race(counter); // races
        assert counter.value == 2 : "lost"; // fails
    }
}
