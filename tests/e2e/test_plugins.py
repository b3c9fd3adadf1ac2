"""The example plug-ins, built as a user builds them."""
from support import ROOT, CupperTest

EXAMPLES = ROOT / "examples/plugins"


class Plugins(CupperTest):
    def setUp(self):
        super().setUp()
        self.compile(sorted(EXAMPLES.glob("*.java")))

    def build(self, source):
        self.execute("cc", "-std=c11", "-Wall", "-Werror", "-shared", "-fPIC", "-I", ROOT / "include", source, "-o",
                     "plugin.so", status=0)

    def check(self, *target, status):
        return self.cupper("check", "-cp", "classes", "--plugin", "plugin.so", *target, status=status)

    def test_property(self):
        self.build(EXAMPLES / "closed.c")
        self.cupper("check", "-cp", "classes", "LateWrite", status=0)
        self.assertIn("NoWriteAfterClose", self.check("LateWrite", status=1).stdout)
        self.check("LateWrite", "join", status=0)

    def test_generator_and_native(self):
        self.build(EXAMPLES / "events.c")
        self.assertIn("the alarm goes off", self.check("Door", status=1).stdout)
        again = self.cupper("replay", "--plugin", "plugin.so", "cupper-out/error-1.replay", status=1)
        self.assertIn("the alarm goes off", again.stdout)
        self.assertIn("--plugin", self.cupper("replay", "cupper-out/error-1.replay", status=2).stderr)

    def test_replaced_instructions(self):
        self.build(EXAMPLES / "overflow.c")
        self.cupper("check", "-cp", "classes", "Midpoint", status=0)
        done = self.check("--show-output", "Midpoint", status=1)
        self.assertTrue(done.stdout.startswith("500000000\n1000000000\n1000000000\n"), done.stdout)
        self.assertIn("integer overflow", done.stdout)

    def test_refusals(self):
        self.assertIn("cannot load", self.check("Door", status=2).stderr)
        for text, message in {
                "int other;": "does not define cupper_plugin",
                "const CupperPlugin cupper_plugin = {99};": "version 99",
                'static const char *start(const CupperHost *host) { return host->setting("why"); }\n'
                "const CupperPlugin cupper_plugin = {1, .start = start};": "plugin.so: because"}.items():
            self.build(self.write("plugin.c", f"#include <cupper/plugin.h>\n{text}\n"))
            self.assertIn(message, self.check("+why=because", "Door", status=2).stderr)
