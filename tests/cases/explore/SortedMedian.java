// mode: explore
// input: file 5
// expect: exception java.lang.AssertionError
// Sorting, a priority queue and a binary search.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.PriorityQueue;

public class SortedMedian {
    public static void main(String[] args) throws Exception {
        byte[] in = Files.readAllBytes(Path.of(args[0]));
        PriorityQueue<Integer> queue = new PriorityQueue<>();
        for (byte each : in) queue.add(each * 2);
        Arrays.sort(in);
        assert queue.poll() != -20 || in[2] != 17 || Arrays.binarySearch(in, (byte) 99) != 4;
    }
}
