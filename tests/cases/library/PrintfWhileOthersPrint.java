// mode: check
// expect: ok
// The stream's lock is reentrant, and the others only wait for it.
public class PrintfWhileOthersPrint {
    @Override
    public synchronized String toString() {
        System.out.println("asked");
        return "account";
    }

    public static void main(String[] args) throws Exception {
        new Thread(() -> System.out.println("changed")).start();
        System.out.printf("%s%n", new PrintfWhileOthersPrint());
    }
}
