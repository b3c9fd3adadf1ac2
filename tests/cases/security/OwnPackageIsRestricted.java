// mode: check
// release: 21
// expect: incomplete the program sets package.access
// A manager could deny the program its own packages, and cupper does not ask it about those.
public class OwnPackageIsRestricted {
    public static void main(String[] args) {
        java.security.Security.setProperty("package.access", "secret.");
    }
}
