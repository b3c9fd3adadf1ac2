public class EarlySwitch {
    static volatile int winners, rounds;
    static void claim() {
        if (winners == 0)
            winners += 1;
    }
    public static void main(String[] a) throws Exception {
        Thread t = new Thread(EarlySwitch::claim, "rival");
        t.start();
        claim();
        t.join();
        for (int i = 0; i < 100; i++)
            rounds++;
        Thread last = new Thread(() -> { assert winners < 2 || rounds == 0; }, "last");
        last.start();
    }
}
