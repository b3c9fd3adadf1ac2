// mode: infer
// grade: medium
// class: BoundedArrayStack
// inputs: small
// ideal: invariant: slots != null
// ideal: invariant: -1 <= last && last < slots.length
// ideal: invariant: (\forall int k; last < k && k < slots.length; slots[k] == null)
// ideal: <init>: capacity < 0 ==> \throws NegativeArraySizeException
// ideal: <init>: capacity >= 0 ==> slots.length == capacity && last == -1
// ideal: isEmpty: \result == (last == -1)
// ideal: isFull: \result == (last == slots.length - 1)
// ideal: makeEmpty: last == -1
// ideal: makeEmpty: (\forall int k; 0 <= k && k < slots.length; slots[k] == null)
// ideal: push: \old(isFull()) ==> \throws IllegalStateException
// ideal: push: !\old(isFull()) ==> last == \old(last) + 1
// ideal: push: !\old(isFull()) ==> slots[last] == item
// ideal: top: isEmpty() ==> \result == null
// ideal: top: !isEmpty() ==> \result == slots[last]
// ideal: topAndPop: \old(isEmpty()) ==> \result == null && last == \old(last)
// ideal: topAndPop: !\old(isEmpty()) ==> \result == \old(slots[last])
// ideal: topAndPop: !\old(isEmpty()) ==> last == \old(last) - 1
// ideal: topAndPop: !\old(isEmpty()) ==> slots[\old(last)] == null
// pure: isEmpty
// pure: isFull
// pure: top
// impure: makeEmpty
// impure: push
// impure: topAndPop

/** A fixed-capacity stack of references, with the operations of the classic StackAr benchmark. */
public class BoundedArrayStack {
    Object[] slots;
    int last;

    BoundedArrayStack(int capacity) {
        slots = new Object[capacity];
        last = -1;
    }

    boolean isEmpty() {
        return last == -1;
    }

    boolean isFull() {
        return last == slots.length - 1;
    }

    void makeEmpty() {
        for (int i = 0; i <= last; i++) {
            slots[i] = null;
        }
        last = -1;
    }

    void push(Object item) {
        if (isFull()) {
            throw new IllegalStateException("no room");
        }
        last++;
        slots[last] = item;
    }

    Object top() {
        return isEmpty() ? null : slots[last];
    }

    Object topAndPop() {
        if (isEmpty()) {
            return null;
        }
        Object taken = top();
        slots[last] = null;
        last--;
        return taken;
    }

    private static void observe(BoundedArrayStack s) {
        s.isEmpty();
        s.isFull();
        s.top();
    }

    private static void fill(BoundedArrayStack s, int howMany) {
        Object[] samples = {"pear", 42, new Object(), null, 2.5, 'z'};
        for (int i = 0; i < howMany; i++) {
            try {
                s.push(samples[(i + howMany) % samples.length]);
            } catch (IllegalStateException expected) {
                // one push more than fits
            }
            observe(s);
        }
    }

    public static void main(String[] args) {
        for (int capacity : new int[] {0, 1, 2, 3, 5, 8}) {
            for (int load = 0; load <= capacity + 1; load++) {
                BoundedArrayStack s = new BoundedArrayStack(capacity);
                observe(s);
                fill(s, load);
                for (int i = 0; i <= load; i++) {
                    s.topAndPop();
                    observe(s);
                }
                fill(s, load);
                s.makeEmpty();
                observe(s);
            }
        }
        try {
            new BoundedArrayStack(-2);
        } catch (NegativeArraySizeException expected) {
            // a capacity below zero
        }
    }
}
