"""An installed cupper, and one unpacked from the .deb, work away from the checkout."""
from support import BUILD, ROOT, CupperTest

PROGRAM = {"Sign.java": """
import gov.nasa.jpf.vm.Verify;

public class Sign {
    static int sign(int x) { return x < 0 ? -1 : 1; }

    public static void main(String[] args) {
        if (args.length == 0) System.out.println(sign(-5) + " " + sign(5));
        else if (args[0].equals("choose")) assert Verify.getInt(0, 3) != 2;
        else assert !args[0].equals("k");
    }
}
"""}

# Where a file of the checkout is installed.
COPIES = {
    "LICENSE": "share/doc/cupper/LICENSE",
    "man/cupper.1": "share/man/man1/cupper.1",
    "completion/cupper.bash": "share/bash-completion/completions/cupper",
}


class Install(CupperTest):
    def assert_works(self, prefix):
        headers = {path.relative_to(ROOT): path.relative_to(ROOT) for path in ROOT.glob("include/cupper/*.h")}
        for source, copy in {**COPIES, **headers}.items():
            self.assertEqual((prefix / copy).read_bytes(), (ROOT / source).read_bytes())
        self.assertIn(b"gov/nasa/jpf/vm/Verify.class", (prefix / "share/java/cupper-api.jar").read_bytes())
        self.assertEqual((prefix / "bin/jpf").resolve(), prefix / "bin/cupper")

        cupper, classes = prefix / "bin/cupper", self.compile(PROGRAM)
        self.assertEqual(self.execute(cupper, "run", "-cp", classes, "Sign", status=0).stdout, "-1 1\n")
        self.execute(cupper, "check", "-cp", classes, "Sign", "choose", status=1)
        self.execute(cupper, "explore", "-cp", classes, "--size", "1", "Sign", "@s", status=1)
        self.assertIn("sign", self.execute(cupper, "infer", "-cp", classes, "Sign", status=0).stdout)
        self.write("Sign.jpf", "target = Sign\ntarget.args = choose\nclasspath = classes\n")
        self.assertIn("AssertionError", self.execute(prefix / "bin/jpf", "Sign.jpf", status=1).stdout)

    def test_prefix(self):
        prefix = self.scratch / "my préfix"
        self.execute("cmake", "--install", BUILD, "--prefix", prefix, status=0)
        self.assert_works(prefix)

    def test_package(self):
        self.execute("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.scratch, status=0, timeout=600)
        [package] = self.scratch.glob("cupper_*.deb")
        self.assertIn("jdk-headless", self.execute("dpkg-deb", "--field", package, "Depends", status=0).stdout)
        self.execute("dpkg-deb", "--extract", package, "root", status=0)
        self.assert_works(self.scratch / "root/usr")
