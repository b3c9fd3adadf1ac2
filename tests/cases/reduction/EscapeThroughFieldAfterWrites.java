// mode: check
// grade: basic
// expect: ok
// options: --memory-model sc
// The twin of EscapeThroughField. The box is stored in the shared object only after its last write.
public class EscapeThroughFieldAfterWrites {
    static class Box {
        int value;
        Box next;
    }

    public static void main(String[] args) {
        Box holder = new Box();
        Thread reader = new Thread(() -> {
            Box seen = holder.next;
            assert seen == null || seen.value == 0;
        });
        reader.start();
        Box box = new Box();
        box.value = 1;
        box.value = 0;
        holder.next = box;
    }
}
