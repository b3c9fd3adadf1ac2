// mode: check
// expect: ok
// options: --allow exit
// The status is no error when it is allowed.
public class ExitAllowed {
    public static void main(String[] args) throws Exception {
        System.exit(1);
    }
}
