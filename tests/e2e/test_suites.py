"""Runs of many tests: choosing them, and sharing the time, the workers and the ranks among them."""
import json
import os
import shutil
import signal
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

import test_ranks
from support import CUPPER, ENVIRONMENT, compile
from test_junit import JUNIT4, JUNIT5, SOURCES, TESTNG, Targets, path

LIBRARIES = [*JUNIT4, *JUNIT5, *TESTNG]
CART = ["Cart#adds", "Cart#pays", *(f"Cart#saves [{i}] {i}" for i in range(1, 6))]
MOODY = [f"Moody#{method}[{i}]" for method in ("first", "second") for i in (0, 1)]
ALL = [*CART, *MOODY, "Old#crawls", "Old#walks", "Ng#runs", "Ng#rests"]

SLOW = {"Slow.java": """import org.junit.jupiter.api.*;
    @TestMethodOrder(MethodOrderer.MethodName.class) class Slow {
        @Test void a_passes() {}
        @Test void b_isEndless() { for (long i = 0; i >= 0; i++) {} }
        @Test void c_fails() { Assertions.fail(); }
    }
    class Unready {
        @BeforeAll static void isEndless() { for (long i = 0; i >= 0; i++) {} }
        @Test void waits() {}
    }"""}


class Choosing(Targets):
    @classmethod
    def setUpClass(cls):
        cls.classes = compile([SOURCES / "Tagged.java"], class_path=LIBRARIES)

    def run_check(self, *words, status=None):
        return self.cupper("check", "--memory-limit", "2G", "--json", "result.json", "-cp",
                           path(self.classes, *LIBRARIES), *words, status=status)

    def names(self, *words, workers=1):
        done = self.run_check("-j", str(workers), *words)
        self.assertIn(done.returncode, (0, 1), done.stdout + done.stderr)
        self.output = done.stdout
        self.result = json.loads((self.scratch / "result.json").read_text())
        return [test["name"].removeprefix("shop.Tagged$") for test in self.result["tests"]]

    def test_tags(self):
        for options, names in [
                (["--tag", "fast"], ["Cart#adds", "Ng#runs"]),
                (["--tag", " cart & !(db|fast)", "--tag", "shop.Tagged$Slow"], ["Cart#pays", "Old#crawls"]),
                (["--tag", "fast | db & none()", "--exclude-tag", "cart"], ["Ng#runs"]),
                (["--exclude-tag", "any()"], [*MOODY, "Old#walks", "Ng#rests"])]:
            self.assertCountEqual(self.names(*options, self.classes), names)

    def test_patterns(self):
        for options, names in [
                (["--include", "*Cart", "--exclude", "#saves"], CART[:2]),
                (["--include", "Tagged#r*", "--include", "shop.*#second"], ["Ng#runs", "Ng#rests", *MOODY[2:]])]:
            self.assertCountEqual(self.names(*options, self.classes), names)

    def test_each_test_is_in_one_shard(self):
        shards = [self.names("--shard", f"{i}/3", self.classes) for i in (1, 2, 3)]
        self.assertCountEqual(sum(shards, []), ALL)
        self.assertLess(max(map(len, shards)), len(ALL))

    def test_a_shard_may_be_empty(self):
        outputs = {len(self.names("--shard", f"{i}/2", "shop.Tagged$Old#walks")): self.output for i in (1, 2)}
        self.assertCountEqual(outputs, [0, 1])
        self.assertIn("has no test", outputs[0])

    def test_several_targets_give_each_test_once(self):
        self.assertEqual(self.names("shop.Tagged$Old#walks", "shop.Tagged$Cart#pays", "shop.Tagged$Old"),
                         ["Old#walks", "Cart#pays", "Old#crawls"])

    def test_nested_classes(self):
        classes = compile({"Heir.java": """import org.junit.jupiter.api.*;
            abstract class Base { @Nested class Old { @Test void inherited() {} } }
            class Heir extends Base { @Nested class Own { @Test void own() {} } }
            class Twin extends Base {}"""}, class_path=JUNIT5)
        options, heir = ["-cp", path(classes, *JUNIT5)], ["Base$Old#inherited", "Heir$Own#own"]
        self.assertCountEqual(self.names(*options, "--include", "Heir", classes), heir)
        self.assertCountEqual(self.names(*options, "Heir$Own", "Heir", "Twin"), [*heir, "Base$Old#inherited"])

    def test_several_targets_lose_no_test_that_depends_on_the_path(self):
        source = """import org.junit.runners.Parameterized;
            @org.junit.runner.RunWith(Parameterized.class) public class %s {
                @Parameterized.Parameter public Object value;
                @Parameterized.Parameters public static Object[] values() {
                    return java.util.Collections.nCopies(%d + new java.util.Random().nextInt(2), "a").toArray();
                }
                @org.junit.Test public void first() {}
                @org.junit.Test public void second() { throw new Error(); }
            }"""
        classes = compile({"Few.java": source % ("Few", 0), "Some.java": source % ("Some", 1)}, class_path=JUNIT4)
        options = ["-cp", path(classes, *JUNIT4)]
        self.assertIn("Few#second[0]", self.names(*options, "Few#first", "Few#second"))
        for method in ("first", "second"):
            self.assertCountEqual(self.names(*options, f"Some#{method}", "Some"),
                                  [name.replace("Moody", "Some") for name in MOODY])

    def test_a_pattern_finds_a_member_that_a_suite_has_on_some_paths(self):
        classes = compile({"Coin.java": """import junit.framework.*;
            public class Coin {
                public static Test suite() {
                    TestSuite suite = new TestSuite(Heads.class);
                    if (gov.nasa.jpf.vm.Verify.getBoolean()) suite.addTestSuite(Tails.class);
                    return suite;
                }
                public static class Heads extends TestCase { public void testHeads() {} }
            }""", "Tails.java": "public class Tails extends junit.framework.TestCase { public void testTails() { fail(); } }"},
                          class_path=JUNIT4)
        self.assertIn("Tails#testTails", self.names("-cp", path(classes, *JUNIT4), "--include", "Tails", "Coin"))

    def test_a_failing_tear_down_adds_no_row(self):
        classes = compile({"Five.java": """class Five {
                @org.junit.jupiter.api.AfterAll static void last() { throw new Error(); }
                @org.junit.jupiter.params.ParameterizedTest
                @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2}) void rows(int row) {}
            }""", "Ng.java": """import org.testng.annotations.*;
            public class Ng {
                @AfterClass public void last() { throw new Error(); }
                @DataProvider public Object[][] numbers() { return new Object[][] {{1}, {2}}; }
                @Test(dataProvider = "numbers") public void rows(int row) {}
            }"""}, class_path=LIBRARIES)
        self.assertEqual(self.names("-cp", path(classes, *LIBRARIES), "Five", "Ng"),
                         ["Five#rows [1] 1", "Five#rows [2] 2", "Ng#rows[0]", "Ng#rows[1]"])
        self.assertEqual(len(self.result["errors"]), 4)

    def test_workers_change_no_result(self):
        def outcome(workers):
            return self.names(self.classes, workers=workers), [error["replay"] for error in self.result["errors"]]
        self.assertEqual(outcome(4), outcome(1))

    def test_the_page_has_each_failed_test(self):
        five = compile([SOURCES / "Five.java"], class_path=JUNIT5)
        self.names("--html", "page.html", "shop.Tagged$Cart#saves", five)
        page = (self.scratch / "page.html").read_text()
        self.assertEqual(len(self.result["errors"]), 3)
        for error in self.result["errors"]:
            self.assertIn(json.dumps(error["replay"]), page)
        self.assertNotIn("page", self.result["tests"][3])

    def test_refusals(self):
        program = compile({"Hello.java": "class Hello { public static void main(String[] none) {} }"})
        old = "shop.Tagged$Old"
        for words, reason in [
                (["--tag", "absent", old], "leave no test"),
                (["--include", "Absent", "--shard", "1/2", old], "leave no test"),
                *((["--tag", text, old], "--tag needs a tag") for text in ("a &", "(a", "a b", "a,b")),
                *((["--shard", text, old], "--shard needs I/N") for text in ("0/2", "3/2", "1", "1/2x")),
                ([old, old + "#absent"], "#absent matches no JUnit test"),
                ([old, "Absent"], "Absent has a main method or is not on the class path"),
                (["-cp", program, "--shard", "1/2", "Hello"], "--shard needs JUnit tests")]:
            self.assertIn(reason, self.run_check("-j", "1", *words, status=2).stderr)


class Turns(Targets):
    def setUp(self):
        super().setUp()
        self.options = ["--memory-limit", "2G", "--junit-xml", "tests.xml", "-cp",
                        path(compile(SLOW, class_path=JUNIT5), *JUNIT5)]

    def cases(self):
        return {case.get("name"): [part.tag for part in case]
                for case in ElementTree.parse(self.scratch / "tests.xml").iter("testcase")}

    def test_endless_tests_starve_none_and_a_signal_leaves_the_results(self):
        for workers, sign in (("1", signal.SIGTERM), ("2", signal.SIGINT)):
            command = [CUPPER, "check", "-j", workers, "--allow-incomplete", "--json", "result.json", *self.options,
                       "Unready", "Slow"]
            with subprocess.Popen(command, cwd=self.scratch, env=ENVIRONMENT, text=True, stdout=subprocess.DEVNULL,
                                  stderr=subprocess.PIPE, start_new_session=True) as run:
                self.assertIn("Slow#c_fails has failed", run.stderr.readline())
                os.killpg(run.pid, sign)
                self.assertEqual(run.wait(timeout=60), 1)
                run.communicate(timeout=60)  # every process of the run holds the pipe open
            tests = {test["name"]: test for test in json.loads((self.scratch / "result.json").read_text())["tests"]}
            for name in ("Unready#waits", "Slow#b_isEndless"):
                self.assertEqual(tests[name]["cause"], "other")
                self.assertIn("interrupted", tests[name]["reason"])
            self.assertEqual((self.cases()["b_isEndless"], self.cases()["c_fails"]), (["error"], ["failure"]))

    def test_a_limit_for_each_test(self):
        self.assertEqual(self.check("-j", "2", "--test-time-limit", "3", *self.options, "Slow", status=1),
                         {"Slow#a_passes": "ok", "Slow#b_isEndless": "incomplete", "Slow#c_fails": "error"})
        self.assertIn("the time limit of 3 s was reached", self.result["reason"])

    def test_a_test_that_outgrows_its_share_gets_all_the_memory(self):
        classes = compile({"Big.java": """public class Big {
                @org.junit.Test public void fills() { java.util.Arrays.fill(new long[40_000_000], 1); }
                @org.junit.Test public void passes() {}
            }"""}, class_path=JUNIT4)
        options = ["-j", "4", "--memory-limit", "1G", "-cp", path(classes, *JUNIT4)]
        self.assertEqual(self.check(*options, "Big#fills", "Big#passes", status=0), {"Big#fills": "ok", "Big#passes": "ok"})
        self.check(*options, "--memory-limit", "256M", "Big#fills", status=3)
        self.assertEqual(self.result["tests"][0]["cause"], "limit")

    def test_only_a_test_that_a_limit_has_cut_off_may_pass(self):
        classes = compile([SOURCES / "Unfinished.java"], class_path=JUNIT4)
        options = ["-j", "1", *self.options, "--allow-incomplete", "--depth-limit", "20", "-cp", path(classes, *JUNIT4)]
        self.check(*options, "Unfinished#isDeep", status=0)
        self.assertEqual((self.result["verdict"], self.cases()), ("incomplete", {"isDeep": ["system-out"]}))
        self.assertIn("1 incomplete (1 allowed)", self.output)
        self.assertIn("nothing was established", self.output)
        self.assertIs(self.result["tests"][0]["passed_once"], False)
        self.check(*options, "Unfinished#isDeep", "Unfinished#isDeepOrNative", status=3)
        self.assertEqual(self.cases(), {"isDeep": ["system-out"], "isDeepOrNative": ["error"]})
        self.assertIn("isDeepOrNative", self.result["reason"])

    def test_a_test_that_has_passed_once_is_told_apart(self):
        classes = compile({"Either.java": """public class Either {
                @org.junit.Test public void ends() { for (int i = 0; i < 99 && new java.util.Random().nextBoolean(); i++) {} }
            }"""}, class_path=JUNIT4)
        self.check("-j", "1", *self.options, "--depth-limit", "20", "-cp", path(classes, *JUNIT4), "Either", status=3)
        self.assertIs(self.result["tests"][0]["passed_once"], True)
        self.assertNotIn("nothing was established", self.output)

    def test_the_xml_holds_any_message(self):
        classes = compile({"Odd.java": r"""public class Odd {
                @org.junit.Test public void fails() { throw new Error("\033[\u00e9 \uffff \ud800 ]]> \033["); }
            }"""}, class_path=JUNIT4)
        self.check("-j", "1", *self.options, "-cp", path(classes, *JUNIT4), "Odd", status=1)
        self.assertIn("[\u00e9", ElementTree.parse(self.scratch / "tests.xml").find(".//failure").get("message"))


@unittest.skipUnless(shutil.which("mpirun"), "needs Open MPI")
class Ranks(test_ranks.RanksTest):
    def command(self, folder):
        return ["-n", "1", "--wdir", folder, self.program, "check", "-j", "1", "--memory-limit", "2G", "--json",
                "result.json", "-cp", path(*JUNIT4), "tests"]

    def prepare(self, folder, text):
        methods = "".join(f"@org.junit.Test public void t{i}() {{ {text} }}" for i in range(4))
        classes = compile({"Spread.java": f"public class Spread {{ {methods} }}"}, class_path=JUNIT4)
        shutil.copytree(classes, self.scratch / folder / "tests")
        self.write(f"{folder}/name", folder)
        self.hand_over()
        return self.command(self.scratch / folder)

    def test_tests_spread_over_ranks_and_their_replay_files_come_back(self):
        text = 'try { assert false : java.nio.file.Files.readString(java.nio.file.Path.of("name")); } ' \
               'catch (java.io.IOException failure) {}'
        self.finish(self.mpirun(*self.prepare("first", text), ":", *self.prepare("second", text)), 1)
        errors = json.loads((self.scratch / "first/result.json").read_text())["errors"]
        self.assertCountEqual([error["test"] for error in errors], [f"Spread#t{i}" for i in range(4)])
        self.assertEqual({error["message"] for error in errors}, {"first", "second"})
        for error in errors:
            self.assertTrue((self.scratch / "first" / error["replay"]).is_file())

    def test_a_rank_with_other_classes_is_refused(self):
        output = self.finish(self.mpirun(*self.prepare("first", "assert false;"), ":", *self.prepare("second", "")), 2)
        self.assertIn("rank 1 has other classes", output)
