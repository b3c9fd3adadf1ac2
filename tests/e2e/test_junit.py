"""JUnit and TestNG tests as targets."""
import json
import os
import shutil
import unittest
import xml.etree.ElementTree as ElementTree

from support import JARS, JDK, JDKS, ROOT, CupperTest, compile, stored_replay

JUNIT4 = [JARS / "junit4.jar"]
JUNIT5 = [JARS / "junit-jupiter-api.jar", JARS / "junit-jupiter-params.jar"]
PLATFORM = [JARS / f"junit-{name}.jar" for name in ("jupiter-engine", "platform-engine", "platform-launcher")]
TESTNG = [JARS / "testng.jar"]
SOURCES = ROOT / "tests/e2e/junit"


def path(*entries):
    return ":".join(map(str, entries))


class Targets(CupperTest):
    def check(self, *arguments, status):
        self.output = self.cupper("check", "--json", "result.json", *arguments, status=status).stdout
        self.result = json.loads((self.scratch / "result.json").read_text())
        self.errors = {error["test"]: error for error in self.result["errors"]}
        return {test["name"]: test["verdict"] for test in self.result["tests"]}

    def assert_replays(self, error):
        self.cupper("replay", "--json", "again.json", error["replay"], status=1)
        again = json.loads((self.scratch / "again.json").read_text())["errors"][0]
        self.assertEqual((again["exception"], again["message"]), (error["exception"], error["message"]))

    def assert_verdicts(self, prefix, **names):
        """The last check has just these tests, by verdict. A name may stand twice."""
        self.assertCountEqual([(test["name"], test["verdict"]) for test in self.result["tests"]],
                              [(prefix + name, verdict) for verdict in names for name in names[verdict]])


class JUnitTargets(Targets):
    @classmethod
    def setUpClass(cls):
        cls.four = compile([SOURCES / "Four.java"], class_path=JUNIT4)
        cls.five = compile([SOURCES / "Five.java"], class_path=JUNIT5)

    def test_junit4_folder(self):
        self.assertEqual(self.check("-cp", path(*JUNIT4), self.four, status=1), {
            "Four#losesAnUpdate": "error", "Four#throwsAsExpected": "ok", "Four#endsInTime": "ok", "Four#hangs": "error",
            "Four#exits": "incomplete", "Four#assumes": "skipped", "Four#ignored": "skipped",
            "Four$Squares#equalsItsSquare[0]": "ok", "Four$Squares#equalsItsSquare[1]": "error"})
        self.assertEqual(self.errors["Four#hangs"]["exception"], "org.junit.runners.model.TestTimedOutException")
        self.assertEqual(self.result["timeouts"], "last")
        self.assert_replays(self.errors["Four#losesAnUpdate"])

    def test_junit5_class(self):
        self.assertEqual(self.check("--junit-xml", "tests.xml", "-cp", path(self.five, *JUNIT5), "Five", status=1), {
            "Five#adds [1] false": "error", "Five#adds [2] true": "ok", "Five#repeats": "ok", "Five#disabled": "skipped",
            "Five#assumes": "skipped", "Five#makes box inner": "ok", "Five$Inner#oversleeps": "error"})
        self.assert_replays(self.errors["Five#adds [1] false"])
        suite = ElementTree.parse(self.scratch / "tests.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors", "skipped")], ["7", "2", "0", "2"])
        self.assertEqual(suite.find("testcase[@name='disabled']/skipped").get("message"), "not <today>")
        self.assertIn("expected: <2> but was: <1>", suite.find("testcase[@name='adds [1] false']/failure").text)

    def test_a_unique_id_selects_one_test(self):
        options, five = ["-cp", path(self.five, *JUNIT5)], "#[engine:junit-jupiter]/[class:Five]/"
        adds, box = "[test-template:adds(boolean)]", "[test-factory:makes()]/[dynamic-container:#1]"
        for owner, rest, status, verdicts in [
                ("Five", adds + "/[test-template-invocation:#2]", 0, {"Five#adds [2] true": "ok"}),
                ("Five", adds, 1, {"Five#adds [1] false": "error", "Five#adds [2] true": "ok"}),
                ("Five", box + "/[dynamic-test:#1]", 0, {"Five#makes box inner": "ok"}),
                ("Five$Inner", "[nested-class:Inner]/[method:oversleeps()]", 1, {"Five$Inner#oversleeps": "error"})]:
            self.assertEqual(self.check(*options, owner + five + rest, status=status), verdicts)
        self.assertIn("TimeoutException", self.result["tests"][0]["report"])
        self.assert_replays(self.errors["Five$Inner#oversleeps"])
        for rest in (adds + "/[test-template-invocation:#3]", box.replace("#1", "#2"), "[method:absent()]", "["):
            self.assertIn("matches no JUnit test", self.cupper("check", *options, "Five" + five + rest, status=2).stderr)

    def test_an_incomplete_test_has_a_cause(self):
        self.check("--depth-limit", "20", "--junit-xml", "tests.xml", "-cp", path(*JUNIT4),
                   compile([SOURCES / "Unfinished.java"], class_path=JUNIT4), status=3)
        causes = {"isDeep": "limit", "isNative": "unsupported", "isDeepOrNative": "unsupported", "exits": "other"}
        self.assertEqual({test["name"].split("#")[1]: test["cause"] for test in self.result["tests"]}, causes)
        cases = ElementTree.parse(self.scratch / "tests.xml").iter("testcase")
        self.assertEqual({case.get("name"): case.find("error").get("type") for case in cases},
                         {**causes, "isDeep": "early-limit"})

    def test_one_method_of_a_jar(self):
        jar = shutil.make_archive(str(self.scratch / "tests"), "zip", self.four)
        shutil.move(jar, self.scratch / "tests.jar")
        self.assertEqual(self.check("-cp", path(*JUNIT4), "tests.jar#throwsAsExpected", status=0),
                         {"Four#throwsAsExpected": "ok"})

    def test_a_timeout_may_fire_at_any_moment_if_asked(self):
        self.check("--timeouts", "any", "-cp", path(self.four, *JUNIT4), "Four#endsInTime", status=1)

    def test_run_executes_each_test_once(self):
        output = self.cupper("run", "-cp", path(self.four, *JUNIT4), "Four$Squares", status=1).stdout
        self.assertIn("FAILED      Four$Squares#equalsItsSquare[1]\n", output)
        self.assertTrue(output.endswith("1 ok, 1 failed, 0 skipped\n"), output)

    def test_a_class_that_cannot_be_loaded_is_named(self):
        classes = self.compile({"Lone.java": "class Base {} class Lone extends Base {} class Other {}"})
        (classes / "Base.class").unlink()
        self.assertEqual(self.check("-cp", path(*JUNIT4), classes, status=3), {"Lone": "incomplete"})

    def test_no_test_vanishes(self):
        testng = {"Test.java": "package org.testng.annotations; import java.lang.annotation.*; "
                               "@Retention(RetentionPolicy.RUNTIME) public @interface Test {}"}
        classes = compile([SOURCES / "Lookalikes.java"], class_path=[*JUNIT4, *JUNIT5, compile(testng)])
        searched = ["#runs", "$Marked#runs", "$Derived#inherited", "$OldStyle#testRuns", "$Suite#testListed",
                    "$Overloaded#twice", "$PartlyForeign#runs"]
        missed = ["#run", "#givesResult", "#composed", "$Unmarked#forgotten", "$Base$Inner#forgotten",
                  "$OldStyle#annotated", "$Suite#testLeftOut", "$Overloaded#twice", "$Foreign#fails", "$PartlyForeign",
                  "$WhollyForeign"]
        options = ["-cp", path(classes, *JUNIT4, *JUNIT5)]
        for target in (classes, "Lookalikes"):
            self.check(*options, target, status=3)
            self.assert_verdicts("Lookalikes", ok=searched, incomplete=missed)
        self.assertIn("7 ok, 0 failed, 11 incomplete", self.cupper("run", *options, classes, status=3).stdout)
        self.assertEqual(self.check(*options, "Lookalikes#runs", status=0),
                         {"Lookalikes#runs": "ok", "Lookalikes$Marked#runs": "ok"})

    def test_an_allowed_exception_hides_no_later_failure(self):
        classes = compile({"Both.java": """import org.junit.jupiter.api.*;
            class Both {
                @Test void ends() { throw new IllegalStateException(); }
                @AfterEach void verify() { Assertions.fail("after the test"); }
            }"""}, class_path=JUNIT5)
        self.check("--allow", "java.lang.IllegalStateException", "-cp", path(classes, *JUNIT5), "Both", status=1)
        self.assertEqual(self.errors["Both#ends"]["message"], "after the test")

    def test_parameters_whose_number_is_a_choice(self):
        classes = compile({"Some.java": """import org.junit.runners.Parameterized;
            @org.junit.runner.RunWith(Parameterized.class) public class Some {
                @Parameterized.Parameter public Object value;
                @Parameterized.Parameters public static Object[] values() {
                    return java.util.Collections.nCopies(1 + new java.util.Random().nextInt(2), "a").toArray();
                }
                @org.junit.Test public void passes() {}
            }"""}, class_path=JUNIT4)
        self.assertEqual(self.check("-cp", path(classes, *JUNIT4), "Some", status=0),
                         {"Some#passes[0]": "ok", "Some#passes[1]": "ok"})

    def test_lists_that_take_work_to_make(self):
        self.check("-cp", path(*JUNIT4), compile([SOURCES / "Listed.java"], class_path=JUNIT4), status=1)
        self.assert_verdicts(
            "Listed$",
            ok=[*["Twins#isZero[same]", "Old#testOne", "Old#testTwo"] * 2, "Nested#testAlone", "Nested#testAlone (2)",
                "Nested#testAlone (3)", "Raced#isZero[0]", "Meddler#passes[0]", "Moody#isZero[0]", "Unfiltered#runs"],
            error=[*["Twins#isZero[same] (2)"] * 2, "Nested#testAlone (4)", "Nested#testAlone", "Raced#isZero[1]",
                   "Watched#isOne[0]", "Moody#isZero[1]", "Active"],
            skipped=["Unfiltered#ignored"], incomplete=["Unfiltered#forgotten"])
        self.assert_replays(self.errors["Listed$Raced#isZero[1]"])

    @unittest.skipUnless(os.environ.get("NEWER_JUNIT"), "NEWER_JUNIT does not give a class path with JUnit 5.13 or later")
    def test_class_templates(self):
        jars = [os.environ["NEWER_JUNIT"]]
        self.check("-cp", path(*jars), compile([SOURCES / "Templates.java"], class_path=jars), status=1)
        self.assert_verdicts(
            "Templates",
            ok=["#isZero a=0", "#isNotBoth a=0 b=0", "#isNotBoth a=0 b=1", "#isNotBoth a=1 b=0", "$Inner#differs a=0 c=0",
                "$Inner#differs a=0 c=1", "$Inner#differs a=1 c=0"],
            error=["#isZero a=1", "#isNotBoth a=1 b=1", "$Inner#differs a=1 c=1"])
        self.assert_replays(self.errors["Templates$Inner#differs a=1 c=1"])

    @unittest.skipUnless(17 in JDKS, "the files are of JDK 17")
    def test_replays_of_the_previous_release(self):
        for name, class_path, message in [("four", path(self.four, *JUNIT4), "expected:<2> but was:<1>"),
                                          ("five", path(self.five, *JUNIT5, *PLATFORM), "expected: <2> but was: <1>")]:
            replay = stored_replay(SOURCES / f"{name}.replay", class_path)
            self.assertIn(message, self.cupper("replay", self.write("old.replay", replay), status=1).stdout)

    def test_a_container_with_no_children_yet_is_named(self):
        classes = self.compile([SOURCES / "LateEngine.java"], class_path=[JARS / "junit-platform-engine.jar"])
        self.write("classes/META-INF/services/org.junit.platform.engine.TestEngine", "LateEngine")
        self.assertEqual(self.check("-cp", path(*JUNIT5), classes, status=3), {"Template": "incomplete"})

    def test_refusals(self):
        tests = path(self.four, *JUNIT4)
        for arguments, reason in [
                (["check", "-cp", tests, "Four#absent"], "matches no JUnit test"),
                (["run", "-cp", tests, "Four#absent"], "no JUnit test matches"),
                (["check", "-cp", tests, "Four", "--races"], "options go before"),
                (["check", self.four], "JUnit is not on the class path")]:
            self.assertIn(reason, self.cupper(*arguments, status=2).stderr)

    def test_maven_layout(self):
        """The engine is found in the repository, and the source under src/test/java."""
        def install(group, name, version):
            folder = self.scratch / f"repository/org/junit/{group}/{name}/{version}"
            folder.mkdir(parents=True)
            return shutil.copy(JARS / f"{name}.jar", folder / f"{name}-{version}.jar")

        api = install("jupiter", "junit-jupiter-api", "5.9.2")
        shutil.copytree(self.five, self.scratch / "project/target/test-classes")
        self.write("project/src/test/java/Five.java", (SOURCES / "Five.java").read_text())
        arguments = ["-cp", path("project/target/test-classes", api, JUNIT5[1]), "Five#adds"]
        self.assertIn("junit-jupiter-engine.jar", self.cupper("check", *arguments, status=2).stderr)
        install("jupiter", "junit-jupiter-engine", "5.9.2")
        install("platform", "junit-platform-engine", "1.9.2")
        install("platform", "junit-platform-launcher", "1.9.2")
        self.check(*arguments, status=1)
        self.assertIn("count++;", self.output)

    def test_the_example(self):
        home = JDKS.get(25, JDK)
        self.assertEqual(
            self.check("--java-home", home, "-cp", JUNIT5[0], ROOT / "examples/cache/CacheTest.java", status=1),
            {"CacheTest#cacheLoadsOnce": "error", "CacheTest#mendedCacheLoadsOnce": "ok"})
        self.assertIn("Cache.java:15", self.output)
        self.assertNotIn("InvocationInterceptorChain.java", self.output)


class TestNgTargets(Targets):
    @classmethod
    def setUpClass(cls):
        cls.classes = compile([SOURCES / "Ng.java"], class_path=TESTNG)

    def test_folder(self):
        self.check("-cp", path(*TESTNG), self.classes, status=1)
        for test in self.result["tests"]:  # TestNG orders a factory's instances by their identity hashes
            test["name"] = test["name"].removesuffix(" (2)")
        self.assert_verdicts(
            "Ng",
            ok=["#isSetUp", "#isEven[0]", "#isEven[2]", "#throwsAsExpected", "#opens", "#reads", "#closes", "#endsInTime",
                "$Made#isZero", "$Odd#chosenRows", "$Odd#afterGap[0]", "$Pooled#excludes", "$Meddler#passes",
                "$Counted#passes", "$Counted#passes"],
            error=["#losesAnUpdate", "#isEven[1]", "#throwsNothing", "#hangs", "$Made#isZero", "$Odd#afterGap[2...]",
                   "$Pooled#overlaps", "$Pooled#mixesRows", "$Swallowed#retried", "$Swallowed#half",
                   "$Swallowed#unprovided", "$Swallowed#forgiven", "$TornDown#first", "$TornDown#second",
                   "$Grouped#first", "$Grouped#second"],
            skipped=["#disabled", "#skips", "#followsSkipped", "$Odd#noRows", "$Odd#declined", "$Odd#never"],
            incomplete=["$Odd#needsXml", "$Odd#needsAnotherClass"])
        self.assert_replays(self.errors["Ng#losesAnUpdate"])

    def test_the_set_up_of_a_suite_in_another_class(self):
        classes = compile([SOURCES / "Suited.java"], class_path=TESTNG)
        verdicts = {"Opener#own": "ok", "Suited#isPrepared": "ok", "Suited#spoils": "error"}
        self.assertEqual(self.check("-cp", path(*TESTNG), classes, status=1), verdicts)
        self.assertEqual(self.errors["Suited#spoils"]["message"], "spoilt")
        self.assert_replays(self.errors["Suited#spoils"])
        self.assertEqual(self.check("-cp", path(classes, *TESTNG), "Suited", "Opener", status=1), verdicts)
        self.assertIn("ok          Suited#isPrepared", self.cupper("run", "-cp", path(*TESTNG), classes, status=1).stdout)

    def test_a_set_up_that_cannot_be_run_for_other_classes_is_named(self):
        classes = compile({"Lone.java": """import org.testng.annotations.*;
            public class Lone {
                @Test public void passes() {}
            }
            class Made {
                Made(int size) {}
                @BeforeSuite public void open() {}
            }"""}, class_path=TESTNG)
        self.assertEqual(self.check("-cp", path(*TESTNG), classes, status=3), {"Lone#passes": "ok", "Made": "incomplete"})

    def test_a_property_stands_for_a_parameter_of_the_suite(self):
        self.assertEqual(self.check("-Dsize=3", "-cp", path(self.classes, *TESTNG), "Ng$Odd#needsXml", status=0),
                         {"Ng$Odd#needsXml": "ok"})

    def test_run_goes_on_after_a_test_that_it_cannot_run(self):
        output = self.cupper("run", "-cp", path(self.classes, *TESTNG), "Ng$Odd", status=1).stdout
        self.assertIn("incomplete  Ng$Odd#needsXml: it needs a parameter", output)
        self.assertIn("3 ok, 1 failed, 2 incomplete, 2 skipped", output)
