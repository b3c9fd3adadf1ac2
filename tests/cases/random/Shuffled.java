// mode: check
// expect: exception java.lang.AssertionError
import java.util.*;

/** A shuffle can give every order. */
public class Shuffled {
    public static void main(String[] args) {
        List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4));
        Collections.shuffle(list);
        assert !list.equals(List.of(3, 1, 4, 2));
    }
}
