// mode: check
// expect: incomplete a random value in WideDraw.main
import java.util.*;

/** Too many values to try must not pass for "no errors". */
public class WideDraw {
    public static void main(String[] args) {
        assert new Random().nextInt(1_000_000) != 271_828;
    }
}
