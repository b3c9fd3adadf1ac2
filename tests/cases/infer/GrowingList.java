// mode: infer
// class: GrowingList
// ideal: invariant: data != null
// ideal: invariant: 0 <= size && size <= data.length
// ideal: <init>: size == 0 && data.length == 2
// ideal: size: \result == size
// ideal: get: index < 0 || index >= size ==> \throws IndexOutOfBoundsException
// ideal: get: 0 <= index && index < size ==> \result == data[index]
// ideal: add: size == \old(size) + 1 && data[\old(size)] == value
// ideal: add: \old(size == data.length) ==> \fresh(data) && data.length == 2 * \old(size) && (\forall int k; 0 <= k && k < \old(size); data[k] == \old(data[k]))
// ideal: contains: \result == (\exists int k; 0 <= k && k < size; data[k] == value)
// ideal: removeAt: index < 0 || index >= \old(size) ==> \throws IndexOutOfBoundsException
// ideal: removeAt: 0 <= index && index < \old(size) ==> \result == \old(data[index]) && size == \old(size) - 1
// ideal: removeAt: 0 <= index && index < \old(size) ==> (\forall int k; index <= k && k < size; data[k] == \old(data[k + 1]))
// pure: size get contains
// impure: add removeAt
// covers: add get contains removeAt

import java.util.Arrays;

public class GrowingList {
    private int[] data = new int[2];
    private int size;

    int size() {
        return size;
    }

    int get(int index) {
        if (index < 0 || index >= size) throw new IndexOutOfBoundsException("index " + index);
        return data[index];
    }

    void add(int value) {
        if (size == data.length) data = Arrays.copyOf(data, 2 * size);
        data[size++] = value;
    }

    boolean contains(int value) {
        for (int i = 0; i < size; i++) if (data[i] == value) return true;
        return false;
    }

    int removeAt(int index) {
        int removed = get(index);
        for (int i = index; i < size - 1; i++) data[i] = data[i + 1];
        size--;
        return removed;
    }

    public static void main(String[] args) {
        GrowingList list = new GrowingList();
        for (int i = 0; i < 9; i++) list.add(i * i);
        list.contains(4);
        list.contains(5);
        for (int index : new int[] {-1, 0, 3, list.size() - 3, 40}) {
            try {
                list.removeAt(index);
            } catch (IndexOutOfBoundsException expected) {
                // -1 and 40
            }
        }
    }
}
