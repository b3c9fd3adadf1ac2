// mode: check
// expect: ok
// Printing is work too.
public class PrintsForEver {
    public static void main(String[] args) throws Exception {
        new Thread(() -> {}).start();
        while (true) {
            System.out.println("alive");
            Thread.sleep(1000);
        }
    }
}
