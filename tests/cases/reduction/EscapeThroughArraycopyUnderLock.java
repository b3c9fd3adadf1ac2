// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// As EscapeThroughArraycopy, but a lock guards the array, so the copy is made at once rather than cell by cell.
public class EscapeThroughArraycopyUnderLock {
    static class Box {
        int value;
    }

    static final Box[] slots = new Box[1];

    public static void main(String[] args) {
        new Thread(() -> {
            synchronized (slots) {
                assert slots[0] == null || slots[0].value == 0;
            }
        }).start();
        Box box = new Box();
        synchronized (slots) {
            System.arraycopy(new Box[] {box}, 0, slots, 0, 1);
        }
        box.value = 1;
        box.value = 0;
    }
}
