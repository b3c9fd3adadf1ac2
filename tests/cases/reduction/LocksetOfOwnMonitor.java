// mode: check
// grade: basic
// expect: ok
// The twin of LocksetOfSiblingMonitor. Both threads hold the monitor of the box that they use.
public class LocksetOfOwnMonitor {
    static class Box {
        int value;
    }

    static Box newBox() {
        return new Box();
    }

    public static void main(String[] args) {
        new Thread(() -> {
            Box box = newBox();
            Box guard = box;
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
