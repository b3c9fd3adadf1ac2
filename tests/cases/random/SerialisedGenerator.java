// mode: check
// expect: incomplete its generator was serialised
// A copy would draw the same values as if it had a seed.
import java.io.*;
import java.util.Random;

public class SerialisedGenerator {
    public static void main(String[] args) throws Exception {
        new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(new Random());
    }
}
