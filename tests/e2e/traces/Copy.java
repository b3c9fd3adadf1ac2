import java.util.ArrayList;
import java.util.List;
import java.util.Vector;

public class Copy {
    public static void main(String[] args) {
        List<String> list = new Vector<>();
        new Thread(() -> list.add("late")).start();
        int size = list.size();
        List<String> copy = new ArrayList<>(list);
        if (copy.size() != size)
            throw new AssertionError();
    }
}
