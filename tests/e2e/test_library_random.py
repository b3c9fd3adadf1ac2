"""What a library's jar draws is fixed, and what the application draws, or has a library draw for it, is not."""
import json
import re

from support import JARS, JDK, JDKS, ROOT, CupperTest, compile

FOLDER = ROOT / "tests/e2e/random"
STATUS = {"ok": 0, "fails": 1, "incomplete": 3}
LIMITS = ["-j", 1, "--memory-limit", "1G", "--time-limit", 100]


class LibraryRandom(CupperTest):
    def setUp(self):
        super().setUp()
        self.library = compile([FOLDER / "Dice.java"])
        self.application = compile([FOLDER / "Player.java"], class_path=[self.library])
        self.execute(JDK / "bin/jar", "cf", "dice.jar", "-C", self.library, ".", status=0)

    def check(self, class_path, method, status, home=JDK):
        self.cupper("check", *LIMITS, "--java-home", home, "--json", "result.json", "-cp", class_path, "Player", method,
                    status=status)
        return json.loads((self.scratch / "result.json").read_text())

    def test_verdicts(self):
        scenarios = re.findall(rf"void (({'|'.join(STATUS)})\w+)\(", (FOLDER / "Player.java").read_text())
        self.assertTrue(scenarios)
        for release, home in JDKS.items():
            for method, outcome in scenarios:
                with self.subTest(method, jdk=release):
                    result = self.check(f"{self.application}:dice.jar", method, STATUS[outcome], home)
                    if outcome == "ok":
                        self.assertIn("fixed random values inside libraries", result["assumptions"])
                    elif outcome == "fails":
                        self.assertEqual(result["errors"][0]["exception"], "java.lang.AssertionError")
                    else:
                        self.assertIn("a random value", result["reason"])

    def test_draws_add_no_states(self):
        self.assertLess(self.check(f"{self.application}:dice.jar", "drawsSideBySide", 0)["statistics"]["states"], 20)

    def test_folders_and_the_main_jar_are_the_application(self):
        self.execute(JDK / "bin/jar", "cf", "all.jar", "-C", self.library, ".", "-C", self.application, ".", status=0)
        for class_path in (f"{self.application}:{self.library}", "all.jar"):
            with self.subTest(class_path):
                self.assertIn("a random value in Dice.local", self.check(class_path, "okLocalOfBoth", 3)["reason"])

    def test_a_jar_of_tests_is_the_application_whoever_starts_them(self):
        junit = f"{JARS}/junit4.jar:{JARS}/hamcrest.jar"
        tests = compile({"DrawTest.java": """public class DrawTest {
            static class Die { int roll() { return new java.util.Random().nextInt(100); } }
            @org.junit.Test public void draws() { assert new Die().roll() != 57; } }"""}, class_path=[junit])
        self.execute(JDK / "bin/jar", "cf", "tests.jar", "-C", tests, ".", status=0)
        starter = compile({"Starter.java": """public class Starter { public static void main(String[] a) {
            assert org.junit.runner.JUnitCore.runClasses(DrawTest.class).wasSuccessful(); } }"""},
                          class_path=[junit, tests])
        for target in ["org.junit.runner.JUnitCore", "DrawTest"], ["Starter"]:
            with self.subTest(target):
                self.cupper("check", *LIMITS, "-cp", f"{starter}:tests.jar:{junit}", *target, status=1)
