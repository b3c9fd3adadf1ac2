"""The page that --html writes, in a real browser."""
import re
import tempfile
import unittest
import zipfile

from browser import Browser
from support import JARS, CupperTest, compile

MARKUP = "</script><img src=x onerror='window.ran=1'><!--"
LONG_NAME = "com.example.dining.PhilosopherPoolExecutor.scheduler.worker"
JUNIT = [JARS / "junit4.jar"]
PROGRAMS = {"shop/Bank.java": """package shop;

import gov.nasa.jpf.vm.Verify;

public class Bank {
    static class Account {
        int balance = 100;

        synchronized void deposit(int amount) { balance += amount; }

        synchronized void transfer(Account to, int amount) {
            balance -= amount;
            to.deposit(amount);
        }
    }

    static int total;
    static String text;

    static void dine(Object left, Object right) {
        synchronized (left) {
            try { Thread.sleep(1000); } catch (InterruptedException interrupted) {}
            synchronized (right) {}
        }
    }

    static void crowd(int rounds) throws Exception {
        for (int t = 0; t < 10; t++) {
            Thread worker = new Thread(() -> {
                for (int i = 0; i < rounds; i++)
                    total++;
            }, "worker-" + t);
            worker.start();
            worker.join();
        }
        assert total < 0;
    }

    public static void main(String[] args) throws Exception {
        Account one = new Account(), other = new Account();
        switch (args[0]) {
            case "deadlock" -> {
                new Thread(() -> one.transfer(other, 10), "teller").start();
                other.transfer(one, 20);
            }
            case "lost" -> {
                Thread teller = new Thread(() -> one.balance += 1, "teller");
                teller.start();
                one.balance += 2;
                teller.join();
                assert one.balance == 103 : one.balance;
            }
            case "table" -> {
                Object[] forks = new Object[12];
                java.util.Arrays.setAll(forks, i -> new Object());
                Thread last = null;
                for (int i = 0; i < 12; i++) {
                    Object left = forks[i], right = forks[(i + 1) % 12];
                    (last = new Thread(() -> dine(left, right), "LONG_NAME-" + i)).start();
                }
                last.join();
            }
            case "three" -> {
                int choice = Verify.getInt(0, 2);
                if (choice == 0) throw new IllegalStateException("first");
                if (choice == 1) throw new IllegalArgumentException("second");
                throw new ArithmeticException("third");
            }
            case "race" -> {
                new Thread(() -> total++).start();
                total++;
            }
            case "crowd" -> crowd(3);
            case "loop" -> {
                Thread worker = new Thread(() -> {
                    for (int i = 0; i < 5000; i++)
                        total++;
                });
                worker.start();
                worker.join();
                assert total < 0;
            }
            case "notes" -> { for (int i = 0; i < 40; i++) total++; assert false; }
            case "long" -> crowd(400);
            case "spaces" -> throw new Error(text = "a  b \\ud83d\\ude00\\tc\\nd");
            case "markup" -> new Thread(() -> Integer.parseInt("MARKUP\\033[2J"), "MARKUP").start();
            case "endless" -> { for (long i = 0; i >= 0; i += Verify.getInt(1, 2)) {} }
            default -> {}
        }
    }
}
""".replace("MARKUP", MARKUP).replace("LONG_NAME", LONG_NAME)}
TESTS = {"ShopTest.java": """import org.junit.*;

public class ShopTest {
    @Test public void adds() { Assert.assertEquals(2, 1 + 2); }
    @Test public void passes() {}
    @Test public void waits() throws Exception { new java.util.concurrent.CountDownLatch(1).await(); }
    @Ignore @Test public void rests() {}
}
"""}
# Whether `each` is on the screen from side to side, with all its content.
FITS = """each.getBoundingClientRect().left >= 0 && each.getBoundingClientRect().right <= document.documentElement.clientWidth
          && each.scrollWidth <= each.clientWidth + 1"""


def setUpModule():
    profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    unittest.addModuleCleanup(profile.cleanup)
    PageTest.page = Browser(profile.name)
    unittest.addModuleCleanup(PageTest.page.close)


class PageTest(CupperTest):
    def setUp(self):
        super().setUp()
        self.path = self.scratch / "trace.html"

    def tearDown(self):
        self.assertEqual(self.page.seen("Runtime.exceptionThrown"), [])
        self.assertEqual([each["request"]["url"] for each in self.page.seen("Network.requestWillBeSent")], [self.path.as_uri()])

    def check(self, *arguments, status=1):
        self.cupper("check", "-j", 1, "--memory-limit", "2G", "--html", self.path, *arguments, status=status)

    def open(self, case, *options, status=1, **view):
        self.write("src/shop/Bank.java", PROGRAMS["shop/Bank.java"])
        self.check("-cp", compile(PROGRAMS), *options, "shop.Bank", case, status=status)
        self.page.open(self.path, **view)
        return self.page

    def text(self, selector):
        text, = self.page.texts(selector)
        return text

    def numbers(self, selector=".step"):
        return [int(text.replace(",", "")) for text in self.page.texts(f"{selector} .number")]

    def current(self):
        number, = self.numbers(".step.current")
        return number

    def thread(self):
        return self.text(".turn:has(.current) > .name")

    def assert_current_is_in_sight(self):
        self.assertEqual(self.page.each(".step.current", """(box => each.contains(
            document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(each.getBoundingClientRect())"""), [True])


class Steps(PageTest):
    def test_keys_walk_through_the_source(self):
        page = self.open("lost")
        steps = self.numbers()
        self.assertIn("assert one.balance", self.text("#source .current"))
        self.assertEqual(self.numbers(".fails"), [self.current()])
        for key, row in (("Home", 0), ("ArrowUp", 0), ("ArrowDown", 1), ("j", 2), ("k", 1), ("End", -1), ("ArrowDown", -1)):
            page.press(key)
            self.assertEqual(self.current(), steps[row])
            self.assertRegex(self.text("#position"), f"^step {steps[row]} of ")
            self.assertEqual(self.text(".step.current .code"), self.text("#source .current").strip())

    def test_what_is_hidden_is_counted(self):
        page = self.open("lost")
        shown = len(self.numbers())
        total, hidden = map(int, re.search(r"of (\d+); (\d+) steps", self.text("#position")).groups())
        self.assertEqual(shown + hidden, total)
        page.click("#all")
        self.assertEqual(len(page.texts(".step")), total)
        self.assertNotIn("hidden", self.text("#position"))

    def test_the_place_is_kept_when_the_view_changes(self):
        page = self.open("lost")
        mattering = self.numbers()
        page.press("a")
        for hidden in sorted(set(self.numbers()) - set(mattering))[::3]:
            page.click(f'.step[aria-label^="Step {hidden},"]')
            page.press("a")
            self.assertEqual(self.current(), min(mattering, key=lambda number: abs(number - hidden)))
            page.press("a")
            self.assertEqual(self.current(), hidden)
            self.assert_current_is_in_sight()
        page.press("End")
        page.resize(820, 640)
        page.settle()
        self.assert_current_is_in_sight()

    def test_eleven_threads_have_an_overview_and_no_blank_screen(self):
        page = self.open("crowd")
        workers = [f"worker-{number}" for number in range(10)]
        self.assertEqual(page.texts(".lane .name"), ["main", *workers])
        self.assertEqual(len(set(page.each(".turn", "each.offsetLeft"))), 11)
        self.assertEqual(set(page.each(".turn", f"{FITS} && each.offsetWidth > each.parentElement.offsetWidth / 2")), {True})
        turns = page.texts(".turn > .name")
        page.press("Home")
        for name in turns[1:]:
            page.press("n")
            self.assertEqual((self.thread(), self.numbers(".turn:has(.current)")[0]), (name, self.current()))
            self.assert_current_is_in_sight()
        page.click("#previous-switch")
        self.assertEqual(self.thread(), turns[-2])
        page.click(".lane .name", 4)
        self.assertEqual(self.thread(), "worker-3")
        page.click(".lane .strip", 7, across=0.99)
        self.assertEqual((self.thread(), self.numbers(".turn:has(.current)")[-1]), ("worker-6", self.current()))
        page.click("#failure")
        self.assertIn("assert total < 0", self.text(".step.current .code"))

    def test_a_long_trace_is_whole_but_drawn_in_parts(self):
        page = self.open("long", fragment="#all")
        total = self.current()
        self.assertGreater(total, 8000)
        self.assertLess(len(self.numbers()), 400)
        first = self.numbers()[0]
        self.assertEqual(self.text("#steps .more"), f"{first - 1:,} earlier steps")
        page.click("#steps .more")
        self.assertEqual(self.current(), first - 1)
        self.assert_current_is_in_sight()
        page.press("Home")
        self.assertEqual(self.current(), 1)
        page.press("/", *"total = 1234", "Enter")
        self.assertIn("writes Bank.total = 1234", page.texts(".step.current .note"))
        self.assertRegex(self.text("#position"), "^match 1 of 2; ")
        page.press("x", "Enter")
        self.assertRegex(self.text("#position"), "^no match; ")

    def test_a_gap_says_what_is_left_out(self):
        page = self.open("loop")
        self.assertRegex(page.texts(".gap")[0], r"\d")
        self.assertEqual(page.texts(".gap .place, .turn .gap"), [])
        page.click(".gap")
        self.assertEqual(self.text("#file"), "This step has no source line")
        page.press("n")
        self.assertEqual(self.thread(), "main")

    def test_a_library_is_faint(self):
        classes = compile({"Pool.java": "public class Pool { int size; void grow() { size++; } }", "User.java": """
            public class User {
                public static void main(String[] args) { new Pool().grow(); assert false; }
            }"""})
        with zipfile.ZipFile(self.scratch / "pool.jar", "w") as jar:
            jar.write(classes / "Pool.class", "Pool.class")
        self.check("-cp", f"pool.jar:{classes}", "User")
        self.page.open(self.path, fragment="#all")
        self.assertEqual(set(self.page.texts(".library .place")), {"Pool.java:1"})
        self.assertEqual({text.split(":")[0] for text in self.page.texts(".step:not(.library) .place")}, {"User.java"})

    def test_a_card_folds_its_many_notes(self):
        page = self.open("notes", fragment="#all")
        self.assertLess(len(page.texts(".current .note")), 20)
        page.click(".current summary")
        self.assertEqual([text for text in page.texts(".current .note") if text.startswith("writes Bank.total")],
                         [f"writes Bank.total = {number}" for number in range(1, 41)])

    def test_a_long_source_is_drawn_in_parts(self):
        source = {"Far.java": "public class Far {" + "\n" * 3000 + "public static void main(String[] a) { assert false; } }"}
        self.write("Far.java", source["Far.java"])
        self.check("-cp", compile(source), "Far")
        self.page.open(self.path)
        self.assertEqual(self.page.each("#source .current", "each.dataset.number"), ["3001"])
        self.assertEqual(self.text("#source .more"), "2,600 earlier lines")
        self.page.click("#source .more")
        self.assertEqual(self.text("#source .more"), "2,200 earlier lines")


class Addresses(PageTest):
    def place(self):
        return self.text("#headline"), self.current(), self.page.evaluate("document.getElementById('all').checked")

    def test_reload_back_and_forward(self):
        page = self.open("three", "--keep-going")
        places = [self.place()]
        for key in ("]", "a", "Home", "j"):
            page.press(key)
            places.append(self.place())
        self.assertEqual(len(set(places)), 5)
        self.assertEqual(page.evaluate("location.hash"), "#error=2&step=2&all")
        page.reload()
        self.assertEqual(self.place(), places[-1])
        for place in places[-2::-1]:
            page.travel(-1)
            self.assertEqual(self.place(), place)
        page.travel(1)
        self.assertEqual(self.place(), places[1])

    def test_a_held_key_leaves_one_address(self):
        page = self.open("crowd", fragment="#step=1&all")
        page.press("j", repeats=20)
        self.assertEqual(page.evaluate("location.hash"), "#error=1&step=22&all")
        page.travel(-1)
        self.assertEqual(self.current(), 1)

    def test_a_hidden_step_is_shown_and_a_bad_address_gives_the_failure(self):
        page = self.open("lost")
        start = self.place()
        hidden = min(set(range(1, self.current())) - set(self.numbers()))
        page.open(self.path, 360, 640, f"#error=1&step={hidden}")
        self.assertEqual(self.place()[1:], (hidden, True))
        self.assert_current_is_in_sight()
        for fragment in ("#error=9&step=99999", "#error=-1&step=1.5", "#error=length&step=%"):
            page.open(self.path, fragment=fragment)
            self.assertEqual(self.place(), start)

    def test_keys_work_after_the_picker_and_each_error_keeps_its_place(self):
        page = self.open("three", "--keep-going", fragment="#step=2&all")
        first = self.place()
        page.click("#picked")
        page.click("#tests a", 2)
        self.assertIn(self.text("#headline"), page.texts("#tests a")[2])
        failure = self.current()
        page.press("ArrowUp")
        self.assertEqual((self.text("#picked"), self.current()), ("Error 3 of 3", failure - 1))
        page.evaluate("document.getElementById('picked').focus()")
        page.press("Enter", "Tab", "Enter")
        self.assertEqual(self.place(), first)
        page.press("ArrowDown")
        self.assertEqual(self.current(), 3)


class Causes(PageTest):
    def test_a_deadlock_has_its_cycle_and_stacks(self):
        page = self.open("deadlock")
        self.assertEqual(page.texts(".waiter .name"), ["main", "teller"])
        self.assertEqual(len(page.texts(".edge.cycle")), 2)
        self.assertRegex(page.texts(".stuck > summary")[0], r"^main holds \S+ and wants \S+, held by teller$")
        self.assertEqual(page.texts(".stuck:first-of-type .frame"), [
            "shop.Bank$Account.deposit(Bank.java:9)", "shop.Bank$Account.transfer(Bank.java:13)", "shop.Bank.main(Bank.java:44)"])
        page.click(".stuck .frame", 2)
        self.assertIn("other.transfer(one, 20);", self.text("#source .current"))
        page.click(".waiter .name")
        self.assertEqual((self.thread(), self.current() in self.numbers(".fails")), ("main", True))

    def test_twelve_philosophers_are_legible_on_any_screen(self):
        page = self.open("table")
        for width in (1200, 360):
            page.open(self.path, width, 640)
            self.assertEqual(page.texts(".waiter .name"), [*(f"{LONG_NAME}-{seat}" for seat in range(12)), "main"])
            rows = page.each(".waiter", "each.getBoundingClientRect().toJSON()")
            self.assertTrue(all(above["bottom"] <= below["top"] for above, below in zip(rows, rows[1:])))

            def row_at(y):
                return next(number for number, row in enumerate(rows) if row["top"] <= y < row["bottom"])

            arrows = {(row_at(box["top"]), row_at(box["bottom"]))[::1 if "down" in kind else -1]: "cycle" in kind
                      for kind, box in page.each(".edge", "[each.className, each.getBoundingClientRect().toJSON()]")}
            self.assertEqual(arrows, {**{(seat, (seat + 1) % 12): True for seat in range(12)}, (12, 11): False})
            self.assertEqual(len(page.texts(".stuck:has(.frame)")), 13)

    def test_a_stack_trace_folds_the_jdk(self):
        page = self.open("markup")
        self.assertRegex(page.texts(".frame")[0], r"java\.lang\.Integer\.parseInt\(")
        folded = int(page.texts(".stack summary")[0].split()[0])
        page.click(".stack summary")
        self.assertEqual(len(page.texts(".fold .frame")), folded)
        self.assertRegex(self.text("button.frame"), r"^shop\.Bank\.lambda")
        self.assertEqual(page.texts(".remark"), ["Again: cupper replay cupper-out/error-1.replay"])

    def test_no_errors_and_incomplete(self):
        self.open("nothing", status=0)
        self.assertEqual(self.text("#headline"), "no errors")
        self.open("race", "--memory-model", "sc", status=0)
        self.assertRegex(self.text("#headline"), r"^no errors, assuming \w")
        self.open("endless", "--time-limit", 0.2, status=3)
        self.assertRegex(self.text("#headline"), "^incomplete: .*time limit")

    def test_every_failed_test_of_a_run(self):
        self.write("ShopTest.java", TESTS["ShopTest.java"])
        self.check("-cp", ":".join(map(str, [compile(TESTS, class_path=JUNIT), *JUNIT])), "ShopTest")
        page = self.page
        page.open(self.path)
        self.assertEqual(page.texts("#tests .verdict"), ["failed", "failed", "ok", "skipped"])
        self.assertIn("1 ok, 2 failed, 0 incomplete, 1 skipped", self.text("#summary"))
        seen = {}
        for error in range(2):
            page.click("#picked")
            page.click("#tests a", error)
            seen[self.text("#test")] = self.text("#headline"), self.text("#source .current")
        self.assertRegex(" ".join(seen["ShopTest#adds"]), r"expected:<2> but was:<3>.* void adds")
        self.assertRegex(" ".join(seen["ShopTest#waits"]), r"^deadlock.* void waits")


class Looks(PageTest):
    def test_text_stays_text(self):
        page = self.open("markup")
        self.assertIn(MARKUP + r"\u001b[2J", self.text("#headline"))
        self.assertIn(MARKUP, page.texts(".turn > .name"))
        self.assertEqual(page.evaluate("[document.images.length, typeof ran]"), [0, "undefined"])

    def test_white_space_and_supplementary_characters_are_kept(self):
        page = self.open("spaces", fragment="#all")
        self.assertIn("a  b \U0001F600\tc\nd", page.each("#headline", "each.innerText")[0])
        self.assertIn('Bank.text = "a  b \U0001F600', "".join(page.each(".note", "each.innerText")))

    def test_nothing_is_cut_off_on_a_phone(self):
        for case, *options in (("table",), ("markup",), ("three", "--keep-going")):
            page = self.open(case, *options, width=360)
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            page.settle()
            self.assertEqual([each for each in page.each("html, header, header *, main *:not(.strip, .strip *, .lane, .edge)",
                                                         f"{FITS} ? null : each.outerHTML.slice(0, 80)") if each], [])
            for key in ("Home", "End"):
                page.press(key)
                self.assert_current_is_in_sight()

    def test_text_has_contrast_in_light_and_dark(self):
        page = self.open("table")
        self.addCleanup(page.prefer, "")
        # A canvas resolves any colour, and lays an element's background over the page's.
        page.evaluate("""window.luminance = (...colours) => {
            const canvas = new OffscreenCanvas(1, 1).getContext('2d');
            for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
            const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(part => ((part / 255 + 0.055) / 1.055) ** 2.4);
            return 0.2126 * r + 0.7152 * g + 0.0722 * b;
        }""")
        for scheme in ("light", "dark"):
            page.prefer(scheme)
            pairs = page.each("h1, .name, .note, .place, .frame, #position", """[luminance(getComputedStyle(each).color),
                luminance(...[document.body, each.closest('.step') ?? each].map(under => getComputedStyle(under).backgroundColor))]""")
            self.assertEqual({text > ground for text, ground in pairs}, {scheme == "dark"})
            self.assertGreaterEqual(min((max(pair) + 0.05) / (min(pair) + 0.05) for pair in pairs), 4.5)

    def test_a_screen_reader_gets_names_and_each_step(self):
        page = self.open("lost")
        nodes = [node for node in page.call("Accessibility.getFullAXTree")["nodes"] if not node["ignored"]]
        names = [node["name"]["value"] for node in nodes if node["role"]["value"] in ("button", "checkbox", "searchbox")]
        self.assertIn("Next thread switch", names)
        self.assertEqual([name for name in names if not re.search(r"\w", name)], [])
        page.click("#previous")
        self.assertRegex(self.text("[role=status]"), rf"^step {self.current()} of \d+, {self.thread()}, Bank\.java:\d+, ")
        page.click(".step.current")
        page.press("Home")
        self.assertEqual(page.each(":focus", "[each.ariaLabel, each.ariaCurrent]"), [[f"Step {self.current()}, main", "step"]])
        self.assertEqual(len(page.texts('.step[tabindex="0"]')), 1)
