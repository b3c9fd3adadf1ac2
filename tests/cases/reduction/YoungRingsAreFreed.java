// mode: check
// grade: basic
// options: --search dfs --depth-limit 5000
// expect: ok
// Each ring is turned until it gets pins, and then dropped. The states must repeat all the same.
import gov.nasa.jpf.vm.Verify;

public class YoungRingsAreFreed {
    static final class Node {
        Node next;
    }

    static volatile Node ring;

    public static void main(String[] args) {
        Verify.getBoolean();
        while (true) {
            Node first = new Node(), last = first;
            for (int i = 0; i < 500; i++) last = last.next = new Node();
            ring = last.next = first;
            first = last = null;
            for (int i = 0; i < 8; i++) {
                Verify.breakTransition("turn");
                ring = ring.next;
            }
        }
    }
}
