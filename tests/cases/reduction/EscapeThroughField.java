// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Storing the box in a field of a shared object shares it, so the reader can come between the two writes that follow.
public class EscapeThroughField {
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
        holder.next = box;
        box.value = 1;
        box.value = 0;
    }
}
