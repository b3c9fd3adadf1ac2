/** Has enough paths for mutation to get turns, and fails only if `main` is called twice in one machine. */
public final class SecondCall {
    private static int[] squares;
    private static int calls;

    private SecondCall() {}

    public static void main(String[] arguments) throws Exception {
        byte[] bytes = System.in.readAllBytes();
        if (squares == null) {
            squares = new int[20000];
            for (int i = 0; i < squares.length; i++) squares[i] = i * i;
        }
        int high = 0;
        for (byte each : bytes) {
            if (each > 9) high++;
        }
        if (++calls > 1 && high > 2) throw new IllegalStateException();
    }
}
