// mode: explore
// input: file 6
// expect: exception java.lang.AssertionError
// Records in a set, by way of streams, lambdas and boxes.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class StreamOfRecords {
    record Point(int x, int y) {}

    public static void main(String[] args) throws Exception {
        byte[] in = Files.readAllBytes(Path.of(args[0]));
        Set<Point> points = IntStream.range(0, 2).mapToObj(i -> new Point(in[2 * i] * 3, in[2 * i + 1] - 7))
                .filter(point -> point.x() > 100).collect(Collectors.toSet());
        assert !points.contains(new Point(201, -99));
    }
}
