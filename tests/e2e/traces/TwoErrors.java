import java.util.ArrayDeque;

public class TwoErrors {
    static volatile boolean isSet;

    public static void main(String[] args) {
        new Thread(() -> isSet = true).start();
        if (isSet) new ArrayDeque<>(100).pop();
        else new ArrayDeque<>(new java.util.Vector<>()).remove();
    }
}
