// mode: check
// expect: exception java.lang.AssertionError
// The map is filled by an initialiser, before any thread starts.
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

public class EnumKeysInReverse {
    enum Step { A, B, C, D, E }

    static final Map<Step, Integer> STEPS = new HashMap<>();

    static {
        for (Step step : Step.values()) STEPS.put(step, 0);
    }

    public static void main(String[] args) throws Exception {
        assert !String.valueOf(new ArrayList<>(STEPS.keySet())).equals("[E, D, C, B, A]");
    }
}
