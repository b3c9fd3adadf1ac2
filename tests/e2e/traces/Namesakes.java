public class Namesakes {
    static volatile double sum;

    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"", "adder", "adder"}) {
            Thread thread = new Thread(() -> sum += 0.1, name);
            thread.start();
            thread.join();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> sum = 0));
        System.exit(2);
    }
}
