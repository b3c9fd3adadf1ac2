import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Something for javac to compile: generics, lambdas, records, switches, and one warning. */
public class Sample {
    sealed interface Shape permits Circle, Box {}

    record Circle(double radius) implements Shape {}

    record Box(int width, int height) implements Shape {}

    enum Size { SMALL, LARGE }

    static double area(Shape shape) {
        return shape instanceof Box box ? box.width() * box.height() : Math.PI * Math.pow(((Circle) shape).radius(), 2);
    }

    static <T, K extends Comparable<K>> Map<K, List<T>> group(Collection<? extends T> items, Function<? super T, K> key) {
        return items.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
    }

    public static void main(String[] args) throws Exception {
        List raw = new ArrayList<String>();
        List<Shape> shapes = IntStream.range(1, 9).<Shape>mapToObj(i -> i % 2 == 0 ? new Circle(i) : new Box(i, 3)).toList();
        group(shapes, shape -> area(shape) < 20 ? Size.SMALL : Size.LARGE).forEach((size, members) -> {
            String label = switch (size) {
                case SMALL -> "small";
                case LARGE -> "large";
            };
            System.out.printf("%s: %s%n", label, members + " " + raw);
        });
        try (Scanner scanner = new Scanner("1 2")) {
            new Thread() {
                @Override
                public void run() {
                    System.out.println(scanner.nextInt());
                }
            }.start();
        }
    }
}
