import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Methods that hold for all arguments, each beside near misses. `main` shows that the latter do fail. */
public class Claims {
    @Retention(RetentionPolicy.RUNTIME)
    @interface FailsFor {
        int[] value();
    }

    public static void main(String[] arguments) throws Exception {
        for (Method method : Claims.class.getDeclaredMethods()) {
            FailsFor witness = method.getAnnotation(FailsFor.class);
            if (witness == null) continue;
            try {
                method.invoke(null, java.util.Arrays.stream(witness.value()).boxed().toArray());
            } catch (InvocationTargetException e) {
                System.out.println(method.getName());
            }
        }
    }

    // Merging

    static class Box {
        int value;
        byte small;
        Box next;

        int weight() { return 1; }
    }

    static class Heavy extends Box {
        @Override int weight() { return 2 * super.weight(); }
    }

    static int bits(int x) {
        int count = 0;
        for (int i = 0; i < 32; i++) if ((x >> i & 1) != 0) count++;
        return count;
    }

    static void holdsForBits(int x) { assert bits(x) <= 32 && (bits(x) > 0 || x == 0); }
    @FailsFor(-1) static void missesOnePathOfBillions(int x) { assert bits(x) < 32; }

    static int throughAlias(int x) {
        Box first = new Box(), second = new Heavy(), chosen = x == 77 ? first : second;
        first.next = chosen;
        first.next.value = 5;
        return first.value + chosen.weight();
    }

    static void holdsThroughAlias(int x) { assert throughAlias(x) == (x == 77 ? 6 : 2); }
    @FailsFor(77) static void missesThroughAlias(int x) { assert throughAlias(x) == 2; }
    @FailsFor(9) static void missesNull(int x) { (x == 9 ? null : new Box()).value++; }
    @FailsFor(9) static void missesCast(int x) { ((Heavy) (x == 9 ? new Box() : new Heavy())).value++; }
    @FailsFor(9) static void missesDivisor(int x) { x = 1 / (x - 9); }
    @FailsFor(-1) static void missesNegativeSize(int x) { if (x < 9) x = new int[x].length; }
    @FailsFor(Integer.MIN_VALUE) static void missesAbsolute(int x) { assert Math.abs(x) >= 0; }
    @FailsFor(0) static void missesNotANumber(int x) { double d = x / (double) x; assert d < 2 || d >= 2; }

    @FailsFor(9) static void missesArrayStore(int x) {
        Box[] boxes = new Heavy[1];
        boxes[0] = x == 9 ? new Box() : new Heavy();
    }

    @FailsFor(128) static void missesNarrowing(int x) {
        Box box = new Box();
        if (x >= 0 && x <= 128) box.small += x;
        assert box.small >= 0;
    }

    @FailsFor(3) static void missesWideConstant(int x) {
        long wide = x == 3 ? 0xffffffffL : -1L;
        assert wide < 0;
    }

    static int afterException(int x) {
        Box box = new Box();
        int local = 1;
        try {
            local = 2;
            spoil(box, x);
            local = 3;
        } catch (IllegalStateException e) {
            box.value += 10;
        } finally {
            box.value += 100;
        }
        return box.value * local;
    }

    static void spoil(Box box, int x) {
        box.value = 1;
        if (x == 41) throw new IllegalStateException("at " + x);
        box.value = 2;
    }

    static void holdsAfterException(int x) { assert afterException(x) == (x == 41 ? 222 : 306); }
    @FailsFor(41) static void missesAfterException(int x) { assert afterException(x) == 306; }

    enum Colour { RED, GREEN }

    static void holdsForEnum(int x) {
        switch (Colour.values()[x & 1]) {
            case RED: assert x % 2 == 0; break;
            default: assert x % 2 != 0;
        }
    }

    static int marks;

    static class Late {
        static { marks++; }
        static void touch() {}
    }

    static class Broken {
        static int value = 1 / (marks - marks);
    }

    static void holdsWithOneInitialisation(int x) {
        int before = marks;
        if (x == 5) Late.touch();
        Late.touch();
        assert marks == before + 1;
    }

    @FailsFor(5) static void missesInitialiser(int x) {
        int before = marks;
        if (x == 5) Late.touch();
        assert marks == before;
    }

    @FailsFor(5) static void missesBrokenInitialiser(int x) {
        try {
            if (x == 5) x = Broken.value;
        } catch (ArithmeticException e) {
            x = 0;
        }
    }

    static class Rude {
        @Override public String toString() { throw new IllegalStateException(); }
    }

    static class Loud extends RuntimeException {
        @Override public Throwable fillInStackTrace() { throw new IllegalStateException(); }
    }

    @FailsFor(5) static void missesPrinting(int x) { System.out.println(x == 5 ? new Rude() : "text"); }
    @FailsFor(5) static void missesStackTrace(int x) { if (x == 5) new Loud(); }
    @FailsFor(5) static void missesLibrary(int x) { if (x == 5) Integer.parseInt("five"); }
    @FailsFor(5) static void missesSameLiteral(int x) { assert (x == 5 ? "a" : "b") != (Object) "a"; }

    static String doubled(int times) {
        String text = "ab";
        for (int i = 0; i < times; i++) text = text + text;
        return text;
    }

    static void holdsForShortText(int x) { if (x == 5) System.out.println(doubled(3) + x); }
    @FailsFor(5) static void missesHugeText(int x) { if (x == 5) doubled(31); }
    @FailsFor(Integer.MIN_VALUE) static void missesQuotient(int x) { assert x >= 0 || x / -1 > 0; }
    @FailsFor(32) static void missesShiftCount(int x) { assert x <= 0 || x > 32 || 1 << x != 1; }
    @FailsFor(16777217) static void missesRounding(int x) { assert x < 0 || x > 16777217 || (int) (float) x == x; }
    @FailsFor(5) static void missesNegativeZero(int x) { assert 1 / (x == 5 ? -0.0 : 0.0) > 0; }
    @FailsFor({1, 1}) static void missesSameIndex(int i, int j) { int[] a = {0, 0}; a[i & 1] = 1; assert (i & 1) == 0 || a[j & 1] == 0; }

    interface Weighed {
        default int weight() { return 1; }
    }

    static class Light implements Weighed {}

    static class Lighter extends Light {
        @Override public int weight() { return 0; }
    }

    @FailsFor(5) static void missesOverridingOfDefault(int x) { x /= ((Weighed) (x == 5 ? new Lighter() : new Light())).weight(); }

    static class Base {
        static { marks += 2; }
    }

    static class Derived extends Base {}

    @FailsFor(5) static void missesInitialiserOfSuperclass(int x) {
        int before = marks;
        if (x == 5) new Derived();
        assert marks == before;
    }

    @FailsFor(5) static void missesThread(int x) throws InterruptedException {
        Box box = new Box();
        if (x != 5) return;
        Thread thread = new Thread() { @Override public void run() { box.value = 1; } };
        thread.start();
        thread.join();
        assert box.value == 0;
    }

    static void holdsForSorting(byte[] a) {
        for (int i = 1; i < a.length && i < 4; i++) {
            for (int j = i; j > 0 && a[j - 1] > a[j]; j--) {
                byte moved = a[j];
                a[j] = a[j - 1];
                a[j - 1] = moved;
            }
        }
        assert a.length < 4 || a[0] <= a[3];
    }

    // Loops

    static void holdsForAnyCount(int n) {
        int twice = 0, i = 0;
        for (; i < n; i++) twice += 2;
        assert twice == 2 * i && (n < 0 || i == n);
    }

    static void holdsInsideArray(int n) {
        int[] a = new int[n & 0xffff];
        for (int i = 1; i < a.length; i++) {
            int j = i - 1, moved = a[i];
            for (; j >= 0 && a[j] > moved; j--) a[j + 1] = a[j];
            a[j + 1] = moved;
        }
    }

    @FailsFor(1001) static void missesRound1000(int n) { for (int i = 0; i < n; i++) assert i != 1000; }
    @FailsFor(5000) static void missesLateRoundOfMany(int n) { for (int i = 0; i < 9000; i++) assert i != n || n < 5000; }

    @FailsFor(40000) static void missesOverflow(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += 65536;
        assert sum >= 0;
    }

    @FailsFor(70000) static void missesLongCounter(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) if (i > 5) sum += 65536;
        assert sum >> 32 == 0;
    }

    @FailsFor(2000) static void missesLastElement(int n) {
        int[] a = new int[n & 0xffff];
        for (int i = 0; i < a.length; i++) a[i < 1999 ? i : i + 1] = 1;
    }

    @FailsFor(1001) static void missesFieldInLoop(int n) {
        Box box = new Box(), alias = box;
        for (int i = 0; i < n; i++) if (i == 1000) alias.value = 1;
        assert box.value == 0;
    }

    @FailsFor(1001) static void missesStaticInLoop(int n) {
        int before = marks;
        for (int i = 0; i < n; i++) if (i == 1000) marks++;
        assert marks == before;
    }

    @FailsFor(1001) static void missesElementInLoop(int n) {
        int[] a = new int[2];
        for (int i = 0; i < n; i++) if (i == 1000) a[i & 1] = 1;
        assert a[0] == 0;
    }

    @FailsFor(1001) static void missesReferenceInLoop(int n) {
        Box box = new Box();
        for (int i = 0; i < n; i++) if (i == 1000) box.next = box;
        assert box.next == null;
    }

    @FailsFor(1005) static void missesChainOfChanges(int n) {
        int first = 0, second = 0, third = 0;
        for (int i = 0; i < n; i++) {
            if (second == 1) third = 1;
            if (first == 1) second = 1;
            if (i == 1000) first = 1;
        }
        assert third == 0;
    }

    @FailsFor(1042) static void missesExceptionFromLoop(int n) {
        Box box = new Box();
        try {
            for (int i = 0; i < n; i++) spoil(box, i - 1000);
        } catch (IllegalStateException e) {
            assert box.value != 1;
        }
    }

    @FailsFor(1001) static void missesOuterContinue(int n) {
        int skipped = 0;
        outer:
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                if (j < 999) continue;
                skipped++;
                continue outer;
            }
        }
        assert skipped == 0;
    }

    @FailsFor(Integer.MAX_VALUE) static void missesHugeArray(int n) { if (n > 0) n = new long[n].length; }
    static void hangsAtTheLargestInt(int n) { for (int i = 0; i <= n; i++) marks = 0; }
    static void hangsOnOddNumbers(int n) { while (n != 0) n -= 2; }
    static void hangsOnLargeFloats(int n) { for (float f = 0; f < n; f++) marks = 0; }
    static void hangsByTurns(int n) { for (int i = 0; i < n; ) i += i == 1000 ? -1 : 1; }
    static void hangsInside(int n) { for (int i = 0; i < n; i++) while (i == 1000) marks = 0; }

    // Recursion

    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
    static int add(int a, int b) { return b <= 0 ? a : add(a + 1, b - 1); }
    static int addButAt(int a, int b) { return b <= 0 ? a : addButAt(b == 300 ? a : a + 1, b - 1); }
    static boolean isEven(int n) { return n == 0 || isOdd(n - 1); }
    static boolean isOdd(int n) { return n != 0 && isEven(n - 1); }

    static void holdsForFibonacci(int n) { assert n < 0 || n > 46 || fibonacci(n) >= n - 1; }
    static void holdsForAddition(int a, int b) { assert b < 0 || b > 400 || add(a, b) == a + b; }
    static void overflowsInParity(int n) { assert n < 0 || isEven(n) == (n % 2 == 0); }
    @FailsFor({0, 100000000}) static void overflowsInAddition(int a, int b) { assert b < 0 || add(a, b) == a + b; }
    @FailsFor(30) static void missesFibonacci(int n) { assert n < 0 || n > 46 || fibonacci(n) != 832040; }
    @FailsFor({0, 300}) static void missesDeepCall(int a, int b) { assert b < 0 || b > 400 || addButAt(a, b) == a + b; }
    @FailsFor({Integer.MAX_VALUE, 1}) static void missesWrapping(int a, int b) { assert b > 400 || add(a, b) >= a; }

    static void mark(Box box, int n) {
        if (n == 300) box.value = 1;
        if (n > 0) mark(box, n - 1);
    }

    static int divide(int n) { return n <= 0 ? 0 : divide(n - 1) + 0 / (n - 300); }
    static int read(Box box, int n) { return n <= 0 ? box.value : read(n == 300 ? box.next : box, n - 1); }

    static int survive(int n) {
        try {
            return n <= 0 ? 0 : survive(n - 1);
        } catch (StackOverflowError e) {
            return 1;
        }
    }

    @FailsFor(301) static void missesWriteInRecursion(int n) {
        Box box = new Box();
        if (n > 300 && n < 400) mark(box, n);
        assert box.value == 0;
    }

    @FailsFor(301) static void missesThrowInRecursion(int n) { if (n > 300 && n < 400) divide(n); }
    @FailsFor(301) static void missesOtherArgument(int n) { if (n > 300 && n < 400) read(new Box(), n); }
    @FailsFor(100000000) static void missesOverflowCaughtInside(int n) { assert survive(n) == 0; }

    @FailsFor(100000000) static void missesOverflowCaughtOutside(int n) {
        try {
            add(0, n);
        } catch (StackOverflowError e) {
            assert false;
        }
    }

    @FailsFor(5) static void missesChangedHeap(int n) {
        Box box = new Box();
        if (n < 1 || n > 200) return;
        int before = sum(box, n);
        box.value = 1;
        assert sum(box, n) == before;
    }

    static int sum(Box box, int n) { return n <= 0 ? box.value : sum(box, n - 1); }
}
