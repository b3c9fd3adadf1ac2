/** Fails on any argument. */
public class Echo {
    public static void main(String[] args) {
        throw new IllegalStateException();
    }
}
