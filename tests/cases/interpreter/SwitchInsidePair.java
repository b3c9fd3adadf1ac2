// mode: check
// expect: exception java.lang.AssertionError

/** The two reads are one pair of instructions, and the error needs the other thread to run between them. */
public class SwitchInsidePair {
    SwitchInsidePair next;
    int value;

    public static void main(String[] args) {
        SwitchInsidePair head = new SwitchInsidePair(), first = new SwitchInsidePair(), second = new SwitchInsidePair();
        head.next = first;
        for (int i = 0; i < 2; i++) read(head); // so that both reads are linked
        new Thread(() -> {
            head.next = second;
            first.value = 1;
        }).start();
        assert read(head) == 0;
    }

    static int read(SwitchInsidePair head) {
        return head.next.value;
    }
}
