import org.sosy_lab.sv_benchmarks.Verifier;

/** Tasks in SV-COMP's form; a system property picks one. */
public class Main {
    public static void main(String[] args) {
        int number = Verifier.nondetInt();
        switch (System.getProperty("task")) {
            case "assumed" -> {
                Verifier.assume(number > 0 && number < 1000);
                assert number * number > 0;
            }
            case "text" -> {
                assert !Verifier.nondetString().startsWith("longer");
            }
            case "divide" -> System.out.println(1 / number);
            default -> {
                if (number > 0) assert new byte[number].length > 0;
            }
        }
    }
}
