// mode: check
// grade: basic
// options: --depth-limit 20
// expect: ok
// Threads that use every other cell of a large array do not conflict, so the proof is short.
public class TailOfArrayIsSharedOut {
    static final int[] cells = new int[20000];

    static void fill(int first) {
        for (int i = first; i < cells.length; i += 2) cells[i] = i;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> fill(1));
        other.start();
        fill(0);
        other.join();
        for (int i = 0; i < cells.length; i++) assert cells[i] == i;
    }
}
