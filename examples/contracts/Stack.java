/** A stack in an array, with a few tests in `main`. */
public class Stack {
    private final Object[] items;
    private int size;

    Stack(int capacity) {
        items = new Object[capacity];
    }

    boolean isEmpty() {
        return size == 0;
    }

    void push(Object item) {
        if (size == items.length) {
            throw new IllegalStateException("full");
        }
        items[size++] = item;
    }

    Object top() {
        return isEmpty() ? null : items[size - 1];
    }

    int count(Object item) {
        int found = 0;
        for (int i = 0; i < size; i++) {
            if (items[i] == item) {
                found++;
            }
        }
        return found;
    }

    public static void main(String[] args) {
        Stack stack = new Stack(3);
        assert stack.top() == null;
        stack.push("fig");
        stack.push("plum");
        assert stack.top().equals("plum");
        assert stack.count("fig") == 1;
    }
}
