// mode: check
// jars: commons-lang3.jar
// expect: exception java.lang.AssertionError
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.RandomStringUtils;

public class LocalGeneratorHandedToJar {
    public static void main(String[] args) {
        char[] letters = "abcdefgh".toCharArray();
        assert !RandomStringUtils.random(2, 0, 8, false, false, letters, ThreadLocalRandom.current()).equals("fa");
    }
}
