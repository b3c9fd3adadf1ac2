import gov.nasa.jpf.vm.Verify;
import java.util.Map;

/** Keeps the environment in its state, from the first choice on. */
public class Surroundings {
    public static void main(String[] args) {
        Verify.getBoolean();
        Map<String, String> environment = System.getenv();
        int sum = Verify.getInt(0, 199) + Verify.getInt(0, 199);
        assert environment.get("OMPI_COMM_WORLD_RANK").equals("0") : sum;
    }
}
