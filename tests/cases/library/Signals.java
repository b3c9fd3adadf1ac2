// mode: run
import java.util.concurrent.SynchronousQueue;
import sun.misc.Signal;
import sun.misc.SignalHandler;

public class Signals {
    public static void main(String[] args) throws Exception {
        for (String name : "ABRT ALRM CHLD FPE ILL INT IOT KILL PIPE PWR QUIT SEGV STOP TERM TSTP USR1 XFSZ SIGINT int NONE".split(" ")) {
            try {
                Signal signal = new Signal(name);
                System.out.print(signal + " " + signal.getNumber() + " ");
                Signal.handle(signal, Signal.handle(signal, SignalHandler.SIG_IGN));
                System.out.println("can be handled");
            } catch (IllegalArgumentException refusal) {
                System.out.println(refusal.getMessage());
            }
        }
        Signal user = new Signal("USR1");
        SynchronousQueue<String> received = new SynchronousQueue<>();
        SignalHandler handler = signal -> {
            while (!received.offer(signal + " in " + Thread.currentThread().getName())) Thread.yield();
        };
        System.out.println(Signal.handle(user, handler) == SignalHandler.SIG_DFL);
        Signal.raise(user);
        System.out.println(received.take());
        System.out.println(Signal.handle(user, SignalHandler.SIG_IGN) == handler);
        System.out.println(Signal.handle(user, SignalHandler.SIG_DFL) == SignalHandler.SIG_IGN);
    }
}
