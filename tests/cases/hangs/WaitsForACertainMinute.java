// mode: check
// expect: ok
// options: --timeouts last
// A day later the loop would go round just the same.
public class WaitsForACertainMinute {
    public static void main(String[] args) throws Exception {
        while (System.currentTimeMillis() / 60_000 % 60 != 50) {
            Thread.sleep(1000);
        }
    }
}
