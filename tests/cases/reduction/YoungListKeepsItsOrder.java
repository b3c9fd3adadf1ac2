// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// A long list is renamed in bulk at each push and gets pins. Which of its equal nodes is marked must still show.
import gov.nasa.jpf.vm.Verify;

public class YoungListKeepsItsOrder {
    static final class Node {
        final Node next;
        int value;

        Node(Node next) {
            this.next = next;
        }
    }

    static volatile Node top;

    public static void main(String[] args) {
        Verify.getBoolean();
        for (int i = 0; i < 300; i++) {
            top = new Node(top);
            Verify.breakTransition("push");
        }
        Node marked = top;
        for (int i = 200 + Verify.getInt(0, 2); i > 0; i--) marked = marked.next;
        marked.value = 1;
        marked = null;
        Verify.breakTransition("marked");
        int depth = 0;
        for (Node node = top; node.value == 0; node = node.next) depth++;
        assert depth != 202;
    }
}
