"""`cupper infer --tests`: the tests pass on the real JVM, fail on other code, and do no harm."""
import re

from support import JARS, JDK, QUICK_JVM, CupperTest

JUNIT4 = [JARS / "junit4.jar", JARS / "hamcrest.jar"]
JUNIT5 = [JARS / f"{name}.jar" for name in ("junit-jupiter-api", "junit-platform-commons", "opentest4j", "apiguardian-api")]

LEDGER = """
package bank;
import java.io.*;
import java.math.BigDecimal;
import java.util.*;
import java.util.function.*;
public class Ledger {
    public enum Kind { DEBIT, CREDIT }
    public interface Priced { long price(); }
    public static final class Entry implements Priced {
        private final Kind kind;
        private final long cents;
        private Entry(Kind kind, long cents) { this.kind = kind; this.cents = cents; }
        public static Entry of(Kind kind, long cents) { return new Entry(Objects.requireNonNull(kind), cents); }
        public long price() { return kind == Kind.DEBIT ? -cents : cents; }
    }
    private final List<Entry> entries = new ArrayList<>();
    private int limit;
    public void post(Entry entry) { entries.add(entry); }
    public void setLimit(int wanted) { if (wanted >= 0) limit = wanted; }
    public boolean exceeds(Priced item) { return item.price() > limit; }
    public static final class Box<T> { final T item; public Box(T item) { this.item = item; } }
    public static int width(Box<String> box) { return box.item.length(); }
    public static int fee(long cents) { return cents > 250000 ? 9 : 2; }
    public static String quoted(String text) { return "\\"*/\\\\u000a\\u00e9" + text; }
    public static BigDecimal scaled(BigDecimal amount, int scale) { return amount.setScale(scale); }
    public Ledger spin(int turns) { while (turns != 7) turns |= 8; return this; }
    public Ledger save(String name) throws IOException { new FileOutputStream(name + ".saved").close(); return this; }
    public Ledger wipe(String name) { Predicate<File> wiping = File::delete; wiping.test(new File("precious")); return this; }
    public static int leave(int code) { if (code != 0) System.exit(code); return 0; }
    public static void main(String[] args) throws IOException {
        Ledger ledger = new Ledger();
        ledger.post(Entry.of(Kind.DEBIT, 5));
        ledger.setLimit(3);
        ledger.setLimit(-3);
        ledger.exceeds(Entry.of(Kind.DEBIT, 5));
        ledger.exceeds(Entry.of(Kind.CREDIT, 5));
        fee(1); fee(999999); quoted("a"); scaled(BigDecimal.ONE, 2); leave(0); width(new Box<>("a"));
    }
}"""

# Contracts that cupper would not write, with what is to become of each.
BY_HAND = """
package bank;
import static cupper.contracts.Value.same;
import cupper.contracts.*;
import org.junit.*;
public class HandTest extends InferredTest {
    private void expect(String message, String signature, String when, String result) {
        Throwable end = Assert.assertThrows(Throwable.class, () -> check(new Contract("bank.Ledger", signature).when(when).returns(same(result))));
        Assert.assertTrue(end.toString(), end.toString().contains(message));
    }
    @Test public void skipsAndFailures() {
        expect("AssumptionViolatedException: no input was found under any case", "int fee(long cents)", "cents != cents", "0");
        expect("Ledger.save, which may reach outside", "bank.Ledger save(java.lang.String name)", "true", "this");
        expect("which may reach outside", "bank.Ledger wipe(java.lang.String name)", "true", "this");
        expect("which may reach outside", "int leave(int code)", "true", "0");
        expect("AssumptionViolatedException: a clause cannot be evaluated", "int fee(long cents)", "lost > 0", "0");
        expect("AssertionError: there is no bank.Ledger#fee(int)", "int fee(int cents)", "true", "0");
    }
    @Test public void expressionsHaveJavasValues() {
        String range = "java.util.stream.IntStream.range";
        for (String truth : new String[] {
            "(int) cents >>> 28 == (int) ((cents & 0xFFFFFFFFL) >> 28) && (byte) 200 == -56 && (char) -1 + 1 == 65536",
            "7 / -2 == -3 && -7 % 2 == -1 && 1 << 33 == 2 && 0.1f + 0.2f == 0.3f && 0.1 + 0.2 != 0.3 && !(Double.NaN <= 1)",
            "(\\"\\" + 'a' + 1 + (true ? 'b' : 0) + null + 2.0f).equals(\\"a1bnull2.0\\")",
            "\\\\throws(java.lang.ArithmeticException, Math.floorMod(cents, 0)) && \\\\returns(Entry.of(Kind.DEBIT, cents))",
            "Entry.of(Kind.CREDIT, cents).cents == cents && new int[] {4, 5}[1] == 5 && String.valueOf((Object) 'c').length() == 1",
            range + "(0, 4).filter(k -> k != 1).mapToLong(k -> k * cents).sum() == 5 * cents",
            range + "(0, 3).boxed().reduce(java.math.BigDecimal.ONE, (acc, k) -> acc.add(java.math.BigDecimal.valueOf(k)), (p, q) -> p).intValue() == 4",
            range + "(0, 9).anyMatch(k -> " + range + "(0, k).allMatch(j -> 6 / (3 - j) > 0) && k == 3)",
        }) {
            check(new Contract("bank.Ledger", "int fee(long cents)").when("true").returns(same("(" + truth + ") ? fee(cents) : -1")));
            expect("AssertionError", "int fee(long cents)", truth, "-1");
        }
    }
}"""


class Tests(CupperTest):
    def write_tests(self, jars, status=0):
        classes = self.compile({"bank/Ledger.java": LEDGER})
        return self.cupper("infer", "-cp", ":".join(map(str, [classes, *jars])), "--tests", "tests", "bank.Ledger", status=status)

    def compile_tests(self, jars):
        self.execute(JDK / "bin/javac", *(f"-J{flag}" for flag in QUICK_JVM), "--release", 8, "-Xlint:all,-options,-path",
                     "-Werror", "-encoding", "US-ASCII", "-cp", ":".join(map(str, jars)), "-d", "out",
                     *(self.scratch / "tests").rglob("*.java"), status=0)

    def run_tests(self, *names, status):
        class_path = ":".join(map(str, ["out", "classes", *JUNIT4]))
        return self.execute(JDK / "bin/java", *QUICK_JVM, "-cp", class_path, "org.junit.runner.JUnitCore", *names,
                            status=status).stdout

    def test_they_pass_do_no_harm_and_show_a_change_as_java(self):
        self.assertRegex(self.write_tests(JUNIT4).stderr, r"wrote \d+ tests to tests")
        self.write("tests/bank/HandTest.java", BY_HAND)
        self.compile_tests(JUNIT4)
        self.write("precious", "")
        before = sorted(self.scratch.iterdir())
        self.assertRegex(self.run_tests("bank.LedgerInferredTest", "bank.LedgerEntryInferredTest", "bank.HandTest", status=0), r"OK \(\d\d tests")
        self.assertEqual(sorted(self.scratch.iterdir()), before)
        self.compile({"bank/Ledger.java": LEDGER.replace("cents > 250000", "cents >= 250000").replace("spin(int turns) { while", "spin(int turns) { if")})
        failed = self.run_tests("bank.LedgerInferredTest", status=1)
        self.assertEqual(re.findall(r"^\d+\) (\w+)", failed, re.M), ["testFee"])
        self.assertRegex(failed, r"clause: when .*250000.*\n.*\n    Ledger.fee\(250000L\);\n  expected: returns 2\n  actual: returns 9")

    def test_junit_5_is_the_default_and_other_files_are_never_replaced(self):
        self.write_tests([])
        test = self.scratch / "tests/bank/LedgerInferredTest.java"
        self.assertIn("import org.junit.jupiter.api.Test;", test.read_text())
        self.compile_tests(JUNIT5)
        self.write_tests([])
        own = test.read_text().split("\n", 1)[1]
        test.write_text(own)
        (self.scratch / "tests/bank/LedgerEntryInferredTest.java").unlink()
        self.assertIn("LedgerInferredTest.java is not cupper's own", self.write_tests([], status=2).stderr)
        self.assertEqual(test.read_text(), own)
        self.assertFalse((self.scratch / "tests/bank/LedgerEntryInferredTest.java").exists())
