import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;

/** The application. Each method's name starts with its verdict. */
public class Player {
    public static void main(String[] args) throws Throwable {
        try {
            Player.class.getDeclaredMethod(args[0]).invoke(null);
        } catch (java.lang.reflect.InvocationTargetException failure) {
            throw failure.getCause();
        }
    }

    static void okDistinctInTwoThreads() throws Exception {
        List<Object> mine = new ArrayList<>(Dice.ofEachKind()), other = new ArrayList<>();
        Thread thread = new Thread(() -> other.addAll(Dice.ofEachKind()));
        thread.start();
        mine.addAll(Dice.ofEachKind());
        thread.join();
        mine.addAll(other);
        assert new HashSet<>(mine).size() == mine.size() : mine;
    }

    static void okSmallDraw() { assert Dice.small() < 6; }

    static void okLocalOfBoth() {
        ThreadLocalRandom.current().nextBoolean();
        Random kept = ThreadLocalRandom.current();
        if (kept.nextInt(Math.abs(-2)) == 0) kept.nextBoolean();
        Dice.local();
    }

    static void failsOwnGenerator() { assert new Dice(new Random()).roll() != 4; }
    static void failsOwnSecureGenerator() { assert new Dice(new SecureRandom()).roll() != 4; }
    static void failsLocalKeptByLibrary() { assert new Dice(ThreadLocalRandom.current()).roll() != 4; }
    static void failsLocalAsArgument() { assert Dice.rollWith(ThreadLocalRandom.current()) != 4; }
    static void failsDrawFromLibrarysGenerator() { assert Dice.SHARED.nextInt(100) != 42; }

    static void failsLocalUsedInOtherThread() throws Exception {
        Dice dice = new Dice(ThreadLocalRandom.current());
        Thread thread = new Thread(() -> {
            int first = dice.rollAfterOwnDraw(), second = dice.rollAfterOwnDraw();
            assert first != 4 || second != 5;
        });
        thread.start();
        thread.join();
    }

    static void incompleteLocalStream() {
        Dice.local();
        Dice.first(ThreadLocalRandom.current().ints(0, 6));
    }

    static void incompleteOwnSecureSubclass() { new Dice(new SecureRandom() {}).fill(); }
    static void incompleteOwnSecureBytes() { new Dice(new SecureRandom()).fill(); }
    static void incompleteLibrarysSubclass() { new Dice.Loaded().roll(); }
    static void incompleteMethodReference() { Dice.call(Math::random); }

    static void drawsSideBySide() throws Exception {
        Runnable draws = () -> {
            for (int i = 0; i < 20; i++) Dice.shared();
        };
        Dice.shared();
        Thread thread = new Thread(draws);
        thread.start();
        draws.run();
        thread.join();
    }
}
