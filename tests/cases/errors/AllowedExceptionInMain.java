// mode: check
// expect: ok
// options: --allow AllowedExceptionInMain.Planned
// java's exit status 1 after the exception is part of what is allowed.
public class AllowedExceptionInMain {
    static class Planned extends RuntimeException {}

    public static void main(String[] args) throws Exception {
        throw new Planned();
    }
}
