/** A knock on the locked door arms the alarm, and unlocking does not disarm it. */
public class Door {
    static native String nextEvent();

    public static void main(String[] args) {
        boolean locked = false;
        boolean armed = false;
        while (true) {
            switch (nextEvent()) {
                case "lock" -> locked = true;
                case "unlock" -> locked = false;
                case "knock" -> armed |= locked;
                case "open" -> {
                    assert !armed : "the alarm goes off for the owner";
                }
                default -> {}
            }
        }
    }
}
