import java.util.List;
import java.util.Vector;

public class Iterate {
    public static void main(String[] args) {
        List<String> names = new Vector<>(List.of("a", "b", "c"));
        Thread other = new Thread(() -> names.add("d"));
        for (String name : names) {
            if (name.equals("a")) other.start();
            while (name.equals("c") && other.isAlive()) Thread.yield();
        }
    }
}
