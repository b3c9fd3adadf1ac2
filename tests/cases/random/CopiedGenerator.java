// mode: check
// jars: objenesis.jar
// options: --add-opens java.base/java.util=ALL-UNNAMED
// expect: incomplete its generator is a copy
// A spy is made like this. Its fields do not say whether the generator had a seed.
import java.lang.reflect.Field;
import java.util.Random;
import org.objenesis.ObjenesisHelper;

public class CopiedGenerator {
    public static void main(String[] args) throws ReflectiveOperationException {
        Random copy = ObjenesisHelper.newInstance(Random.class);
        Field seed = Random.class.getDeclaredField("seed");
        seed.setAccessible(true);
        seed.set(copy, seed.get(new Random()));
        copy.nextInt(6);
    }
}
