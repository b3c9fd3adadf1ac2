// mode: infer
// method: half
// cases: 2
// pure: half

/** Wording an exception's message does not make a method impure. */
public class FormattedMessage {
    static int half(int n) {
        if (n % 2 != 0) throw new IllegalArgumentException(String.format("%d is odd", n));
        return n / 2;
    }

    public static void main(String[] args) {
        half(8);
        try {
            half(3);
        } catch (IllegalArgumentException expected) {
            // an odd number
        }
    }
}
