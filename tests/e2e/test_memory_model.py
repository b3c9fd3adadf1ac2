"""Stale reads in the reports, in replay files and .jpf files, and in searches that are shared out or saved."""
import json

from support import API_JAR, CUPPER, JARS, JDK, QUICK_JVM, CupperTest

FLAG = {"Flag.java": """public class Flag {
    static int data;
    static boolean ready;

    public static void main(String[] args) {
        new Thread(() -> {
            data = 42;
            ready = true;
        }).start();
        assert !ready || data == 42;
    }
}"""}

# Only the last of many choices has the race, so that it falls to another worker than the first.
LATE_RACE = {"LateRace.java": """import gov.nasa.jpf.vm.Verify;

public class LateRace {
    static int data;
    static boolean ready;
    static volatile int turns;

    public static void main(String[] args) {
        boolean races = Verify.getInt(0, 299) == 299;
        int salt = Verify.getInt(0, 40);
        new Thread(() -> {
            for (int i = 0; i < 3; i++) turns += salt;
            if (races) data = 42;
            if (races) ready = true;
        }).start();
        for (int i = 0; i < 3; i++) turns++;
        assert !ready || data == 42;
    }
}"""}

UNDER_TEST_JPF = {"OldTest.java": """public class OldTest extends gov.nasa.jpf.util.test.TestJPF {
    @org.junit.Test public void flag() { if (verifyNoPropertyViolation()) Flag.main(null); }
}"""}


class MemoryModel(CupperTest):
    def check(self, *words, status):
        done = self.cupper("check", "-cp", "classes", "--json", "result.json", *words, status=status)
        return done.stdout, json.loads((self.scratch / "result.json").read_text())

    def test_the_json_and_the_page_name_the_read_the_write_and_the_cure(self):
        self.compile(FLAG)
        error, = self.check("--html", "page.html", "Flag", status=1)[1]["errors"]
        read, = error["stale"]
        self.assertEqual([read[key] for key in ("access", "variable", "value", "thread", "line")],
                         ["read", "Flag.data", "0", "main", 10])
        self.assertEqual([read["missed"][key] for key in ("value", "thread", "line")], ["42", "Thread-0", 7])
        self.assertEqual(error["to_mend"], ["`ready` is not volatile"])
        page = (self.scratch / "page.html").read_text()
        self.assertIn("stale: misses the 42 that Thread-0 wrote at Flag.java:7", page)
        self.assertIn("`ready` is not volatile", page)
        self.assertIn("(stale: misses the 42", self.cupper("replay", error["replay"], status=1).stdout)

    def test_a_jpf_file_gets_the_java_model(self):
        self.compile(FLAG)
        self.write("Flag.jpf", "target=Flag\nclasspath=classes\n")
        report = self.cupper("check", "Flag.jpf", status=1).stdout
        self.assertIn("main at Flag.java:10 reads Flag.data = 0 (stale: misses the 42", report)
        self.assertIn("to mend: `ready` is not volatile", report)
        self.cupper("check", "--memory-model", "sc", "Flag.jpf", status=0)

    def test_a_test_that_states_what_jpf_finds_has_no_stale_read(self):
        junit = [JARS / "junit4.jar", JARS / "hamcrest.jar"]
        classes = self.compile({**FLAG, **UNDER_TEST_JPF}, class_path=junit)
        class_path = ":".join(map(str, [classes, API_JAR, *junit]))
        done = self.execute(JDK / "bin/java", *QUICK_JVM, "-cp", class_path, "org.junit.runner.JUnitCore", "OldTest",
                            env={"CUPPER": CUPPER}, status=0)
        self.assertIn("OK (1 test)", done.stdout)

    def test_a_race_counts_whichever_worker_meets_it(self):
        self.compile(LATE_RACE)
        error, = self.check("-j", 2, "--search", "dfs", "LateRace", status=1)[1]["errors"]
        self.assertEqual(error["to_mend"], ["`ready` is not volatile"])

    def test_a_checkpoint_keeps_its_model(self):
        self.compile(FLAG)
        self.check("--checkpoint", "saved", "--memory-model", "sc", "Flag", status=0)
        refusal = self.cupper("check", "-cp", "classes", "--checkpoint", "saved", "--resume", "Flag", status=2).stderr
        self.assertIn("another value", refusal)

    def test_too_many_stale_values_are_no_proof(self):
        self.compile({"Wide.java": """public class Wide {
            static int[] shared;

            public static void main(String[] args) {
                new Thread(() -> {
                    int[] values = new int[3000];
                    java.util.Arrays.fill(values, 1);
                    shared = values;
                }).start();
                int[] seen = shared;
                System.out.print(seen == null ? 0 : seen[0]);
            }
        }"""})
        self.assertIn("more than 2048 stale values", self.check("Wide", status=3)[1]["reason"])
