// mode: check
// expect: ok
// Status 0 is success.
public class ExitWithZero {
    public static void main(String[] args) throws Exception {
        System.exit(0);
    }
}
