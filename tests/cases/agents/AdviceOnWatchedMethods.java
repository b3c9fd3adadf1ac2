// mode: check
// release: 17
// jars: byte-buddy.jar byte-buddy-agent.jar
// expect: exception java.lang.IllegalStateException
// cupper has code of its own for draws. It goes on working inside the code that an agent puts around them.
import java.util.Random;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.loading.ClassReloadingStrategy;
import net.bytebuddy.matcher.ElementMatchers;

public class AdviceOnWatchedMethods {
    static class Loaded {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static boolean skips(@Advice.Argument(0) int bound) { return bound == 7; }
    }

    public static void main(String[] args) {
        ByteBuddyAgent.install();
        new ByteBuddy()
                .redefine(Random.class)
                .visit(Advice.to(Loaded.class).on(ElementMatchers.named("nextInt").and(ElementMatchers.takesArguments(1))))
                .make()
                .load(null, ClassReloadingStrategy.fromInstalledAgent());
        assert new Random().nextInt(7) == 0;
        if (new Random().nextInt(100) == 42) throw new IllegalStateException();
    }
}
