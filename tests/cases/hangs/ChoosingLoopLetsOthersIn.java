// mode: check
// expect: ok
// The daemon goes from choice to choice, and main can still see the flag and end.
public class ChoosingLoopLetsOthersIn {
    static volatile boolean ready;
    static int side;

    public static void main(String[] args) throws Exception {
        Thread chooser = new Thread(() -> {
            ready = true;
            while (true) {
                side = gov.nasa.jpf.vm.Verify.getInt(0, 1);
            }
        });
        chooser.setDaemon(true);
        chooser.start();
        while (!ready) {
            Thread.yield();
        }
    }
}
