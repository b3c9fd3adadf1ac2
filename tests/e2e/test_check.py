"""The searches of `cupper check`, their limits, and replay files."""
import json

from support import JDKS, CupperTest, compile

PROGRAMS = {
    "Lost.java": """
        public class Lost {
            static int count;
            public static void main(String[] args) throws Exception {
                Thread other = new Thread(() -> count++);
                other.start();
                System.out.println("started");
                count++;
                other.join();
                assert count == 2 || args.length > 0 : "lost an update";
            }
        }""",
    # Fails only if the threads take turns three times.
    "Turns.java": """
        public class Turns {
            static volatile int left, right;
            public static void main(String[] args) {
                new Thread(() -> { left = 1; if (right == 1) left = 2; }).start();
                if (left != 1) return;
                int early = left;
                right = 1;
                assert !(early == 1 && left == 2);
            }
        }""",
    "Endless.java": """
        public class Endless {
            static volatile long count;
            public static void main(String[] args) {
                Runnable counts = () -> { while (true) count++; };
                new Thread(counts).start();
                counts.run();
            }
        }""",
    "Choices.java": """
        import gov.nasa.jpf.vm.Verify;
        public class Choices {
            public static void main(String[] args) {
                int choice = Verify.getInt(0, 5);
                if (choice == 1 || choice == 2) throw new IllegalStateException();
                if (choice == 4) throw new ArithmeticException();
            }
        }""",
    # The fault is in the first steps, and a depth-first search never comes back to them.
    "Early.java": """
        import java.util.concurrent.atomic.AtomicLong;
        public class Early {
            static volatile Object made;
            static final AtomicLong makers = new AtomicLong(), history = new AtomicLong();
            public static void main(String[] args) {
                for (int i = 1; i <= 6; i++) {
                    int digit = i;
                    new Thread(() -> {
                        if (made == null) {
                            made = new Object();
                            assert makers.incrementAndGet() == 1;
                        }
                        for (int step = 0; step < 50; step++) history.updateAndGet(old -> old * 7 + digit);
                    }).start();
                }
            }
        }""",
    # The accesses to `data` are hundreds of steps apart, and only the argument "locked" orders them.
    "FarApart.java": """
        public class FarApart {
            static int data;
            static volatile int noise;
            static void makeNoise() { for (int i = 0; i < 300; i++) noise++; }
            public static void main(String[] args) {
                Object lock = new Object(), other = args.length > 0 ? lock : new Object();
                new Thread(FarApart::makeNoise).start();
                new Thread(() -> { synchronized (other) { data = 1; } }).start();
                makeNoise();
                synchronized (lock) { data = 2; }
            }
        }""",
    "Tables.java": """
        import java.util.*;
        public class Tables {
            enum Colour { RED, GREEN }
            static class Digits {
                static final String[] TEXTS = new String[200];
                static final Map<String, Integer> VALUES = new HashMap<>();
                static final List<Double> HALVES = new ArrayList<>();
                static {
                    for (int i = 0; i < TEXTS.length; i++) VALUES.put(TEXTS[i] = String.valueOf(i), i);
                    HALVES.add(0.5);
                }
            }
            static class Late { static final int SEEN = count; }
            static int count;
            static void add(int amount) { count += amount; }
            public static void main(String[] args) throws Exception {
                Thread other = new Thread(() -> add(Colour.GREEN.ordinal()));
                other.start();
                add(Digits.VALUES.get("1"));
                other.join();
                assert Late.SEEN == 2 : Digits.TEXTS[Late.SEEN + 100];
            }
        }""",
    "Reads.java": """
        import gov.nasa.jpf.vm.Verify;
        public class Reads {
            public static void main(String[] args) throws Exception {
                int first = System.in.read();
                if (Verify.getBoolean() && first == 'x') throw new IllegalStateException("then " + (char) System.in.read());
            }
        }""",
}


class CheckTest(CupperTest):
    def check(self, *arguments, status, **settings):
        self.done = self.cupper("check", "-cp", self.classes, "--json", "result.json", *arguments, status=status,
                                **settings)
        return json.loads((self.scratch / "result.json").read_text())

    def setUp(self):
        super().setUp()
        self.classes = self.compile(PROGRAMS)


class Searches(CheckTest):
    EXHAUSTIVE = ["auto", "dfs", "bfs", "shuffled", "most-blocked", "fewest-preemptions", "interleaving"]

    def test_every_search_finds_the_error_and_it_replays(self):
        for search in [*self.EXHAUSTIVE, "bounded", "pct", "random"]:
            with self.subTest(search):
                error, = self.check("--search", search, "Lost", status=1)["errors"]
                self.assertEqual(error["message"], "lost an update")
                self.assertIn("lost an update", self.cupper("replay", error["replay"], status=1).stdout)

    def test_exhaustive_searches_reach_the_same_states(self):
        counts = {self.check("--search", search, "--memory-model", "sc", "Lost", "tolerant", status=0)
                  ["statistics"]["states"] for search in self.EXHAUSTIVE}
        self.assertEqual(len(counts), 1, counts)

    def test_self_contained_initialisers_are_hoisted(self):
        for release, home in JDKS.items():
            with self.subTest(release):
                error, = self.check("--java-home", home, "--search", "dfs", "Tables", status=1)["errors"]
                hoisted = json.loads((self.scratch / error["replay"]).read_text())["hoisted"]
                self.assertEqual({name for name in hoisted if "Tables" in name}, {"Tables$Colour", "Tables$Digits"})
                self.assertIn("AssertionError: 101", self.cupper("replay", error["replay"], status=1).stdout)

    def test_random_runs_never_prove(self):
        for search in ("pct", "random"):
            result = self.check("--search", search, "--runs", 30, "Lost", "tolerant", status=3)
            self.assertIn("no error in 30 random runs", result["reason"])

    def test_a_seed_gives_the_same_run(self):
        def steps(seed):
            error, = self.check("--search", "random", "--seed", seed, "-j", 1, "Early", status=1)["errors"]
            return json.loads((self.scratch / error["replay"]).read_text())["steps"]

        self.assertEqual(steps(5), steps(5))

    def test_a_random_run_finds_a_race_between_distant_accesses(self):
        error, = self.check("--races", "--search", "random", "--runs", 8, "-j", 1, "FarApart", status=1)["errors"]
        self.assertEqual(error["kind"], "race")
        self.cupper("replay", error["replay"], status=1)
        self.check("--races", "--search", "random", "--runs", 8, "FarApart", "locked", status=3)

    def test_a_bound_says_what_it_established(self):
        result = self.check("--search", "bounded", "--preemptions", 2, "Turns", status=3)
        self.assertIn("no error with up to 2 preemptions", result["reason"])
        self.check("--search", "bounded", "--preemptions", 3, "Turns", status=1)

    def test_a_bound_that_cuts_nothing_proves(self):
        self.check("--search", "bounded", "--preemptions", 20, "Lost", "tolerant", status=0)

    def test_the_default_finds_an_early_error_in_a_huge_space(self):
        self.assertEqual(self.check("Early", status=1)["errors"][0]["exception"], "java.lang.AssertionError")

    def test_keep_going_reports_each_distinct_error_once(self):
        errors = self.check("--keep-going", "Choices", status=1)["errors"]
        self.assertEqual(sorted(error["exception"] for error in errors),
                         ["java.lang.ArithmeticException", "java.lang.IllegalStateException"])

    def test_a_restart_does_not_repeat_the_output(self):
        self.check("--show-output", "Lost", "tolerant", status=0)
        self.assertEqual(self.done.stdout.splitlines().count("started"), 1)

    def test_every_path_reads_the_same_input(self):
        self.assertEqual(self.check("Reads", status=1, input="xy")["errors"][0]["message"], "then y")
        self.check("Reads", status=0, input="zy")


class Limits(CheckTest):
    def test_time(self):
        self.assertIn("time limit", self.check("--time-limit", 0.5, "Endless", status=3)["reason"])

    def test_depth(self):
        self.assertIn("depth limit of 12", self.check("--depth-limit", 12, "Endless", status=3)["reason"])

    def test_a_depth_limit_that_cuts_nothing_proves(self):
        self.check("--depth-limit", 100, "Lost", "tolerant", status=0)


class Replays(CheckTest):
    def record(self, *options):
        return self.scratch / self.check(*options, "Lost", status=1)["errors"][0]["replay"]

    def refusal(self, file):
        return self.cupper("replay", file, status=2).stderr

    def test_replays_from_another_folder_on_each_jdk(self):
        for home in JDKS.values():
            self.cupper("replay", self.record("--java-home", home), status=1, cwd="/")

    def test_replays_a_race_and_an_unreduced_path(self):
        for options, kind in (["--races"], "race"), (["--no-reduction"], "exception"):
            self.cupper("replay", "--json", "again.json", self.record(*options), status=1)
            self.assertEqual(json.loads((self.scratch / "again.json").read_text())["errors"][0]["kind"], kind)

    def test_a_changed_or_missing_class_is_named(self):
        replay = self.record()
        changed = compile({"Lost.java": PROGRAMS["Lost.java"].replace("== 2", ">= 2")})
        (self.classes / "Lost.class").write_bytes((changed / "Lost.class").read_bytes())
        self.assertIn("class Lost has changed", self.refusal(replay))
        (self.classes / "Lost.class").unlink()
        self.assertIn("Lost", self.refusal(replay))

    def test_a_file_saved_on_windows_replays(self):
        text = json.dumps(json.loads(self.record().read_text()), indent=2)
        self.cupper("replay", self.write("saved.replay", "\ufeff" + text.replace("\n", "\r\n")), status=1)

    def test_damaged_files_are_refused(self):
        text = self.record().read_text()
        recorded = json.loads(text)
        for content, complaint in [(text[:len(text) // 2], "damaged"),
                                   (json.dumps({**recorded, "format": 99}), "format 99"),
                                   (json.dumps({**recorded, "steps": recorded["steps"][:1]}), "went another way"),
                                   (json.dumps({**recorded, "steps": [[77, 0, -1, 0, 0]]}), "went another way")]:
            self.assertIn(complaint, self.refusal(self.write("bad.replay", content)))
