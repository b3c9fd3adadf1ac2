// mode: infer
// class: RingBuffer
// inputs: small
// ideal: invariant: items != null
// ideal: invariant: 0 <= head && head < items.length
// ideal: invariant: 0 <= size && size <= items.length
// ideal: <init>: capacity <= 0 ==> \throws IllegalArgumentException
// ideal: <init>: capacity > 0 ==> items.length == capacity && head == 0 && size == 0
// ideal: isEmpty: \result == (size == 0)
// ideal: isFull: \result == (size == items.length)
// ideal: offer: \old(isFull()) ==> \result == false && \nothing_written
// ideal: offer: !\old(isFull()) ==> \result == true && size == \old(size) + 1 && items[(head + \old(size)) % items.length] == item
// ideal: poll: \old(isEmpty()) ==> \throws IllegalStateException
// ideal: poll: !\old(isEmpty()) ==> \result == items[\old(head)] && head == (\old(head) + 1) % items.length && size == \old(size) - 1
// ideal: clear: head == 0 && size == 0
// pure: isEmpty isFull
// impure: offer poll clear
// covers: offer poll

public class RingBuffer {
    private final int[] items;
    private int head;
    private int size;

    RingBuffer(int capacity) {
        if (capacity <= 0) throw new IllegalArgumentException("capacity");
        items = new int[capacity];
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean isFull() {
        return size == items.length;
    }

    boolean offer(int item) {
        if (isFull()) return false;
        items[(head + size) % items.length] = item;
        size++;
        return true;
    }

    int poll() {
        if (isEmpty()) throw new IllegalStateException("empty");
        int item = items[head];
        head = (head + 1) % items.length;
        size--;
        return item;
    }

    void clear() {
        head = size = 0;
    }

    public static void main(String[] args) {
        for (int capacity = 0; capacity < 4; capacity++) {
            try {
                RingBuffer buffer = new RingBuffer(capacity);
                while (buffer.offer(capacity)) continue;
                buffer.poll();
                buffer.offer(7);
                buffer.clear();
                buffer.poll();
            } catch (IllegalArgumentException | IllegalStateException expected) {
                // no capacity, or nothing left
            }
        }
    }
}
