// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The reader holds the monitor of another box from the same site, which is not the monitor of the box it reads.
public class LocksetOfSiblingMonitor {
    static class Box {
        int value;
    }

    static Box newBox() {
        return new Box();
    }

    public static void main(String[] args) {
        new Thread(() -> {
            Box box = newBox();
            Box guard = newBox();
            new Thread(() -> {
                synchronized (guard) {
                    assert box.value == 0;
                }
            }).start();
            synchronized (box) {
                box.value = 1;
                box.value = 0;
            }
        }).start();
    }
}
