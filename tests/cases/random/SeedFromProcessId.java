// mode: check
// expect: incomplete seed may come from the clock
// Each real run has another process id.
import java.util.Random;

public class SeedFromProcessId {
    public static void main(String[] args) throws Exception {
        new Random(ProcessHandle.current().pid()).nextInt(10);
    }
}
