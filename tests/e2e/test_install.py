"""An installed cupper, and one unpacked from the .deb, work away from the checkout."""
import hashlib
import re
from xml.etree import ElementTree

from support import BUILD, JDK, ROOT, CupperTest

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
    "docs/plugins.md": "share/doc/cupper/docs/plugins.md",
    "completion/cupper.bash": "share/bash-completion/completions/cupper",
}


class Install(CupperTest):
    def assert_works(self, prefix):
        headers = {path.relative_to(ROOT): path.relative_to(ROOT) for path in ROOT.glob("include/cupper/*.h")}
        for source, copy in {**COPIES, **headers}.items():
            self.assertEqual((prefix / copy).read_bytes(), (ROOT / source).read_bytes())
        self.assertIn(b"gov/nasa/jpf/vm/Verify.class", (prefix / "share/java/cupper-api.jar").read_bytes())
        self.assert_repository(prefix)
        self.assertEqual((prefix / "bin/jpf").resolve(), prefix / "bin/cupper")

        cupper, classes = prefix / "bin/cupper", self.compile(PROGRAM)
        self.assertEqual(self.execute(cupper, "run", "-cp", classes, "Sign", status=0).stdout, "-1 1\n")
        self.execute(cupper, "check", "-cp", classes, "Sign", "choose", status=1)
        self.execute(cupper, "explore", "-cp", classes, "--size", "1", "Sign", "@s", status=1)
        self.assertIn("sign", self.execute(cupper, "infer", "-cp", classes, "Sign", status=0).stdout)
        self.write("Sign.jpf", "target = Sign\ntarget.args = choose\nclasspath = classes\n")
        self.assertIn("AssertionError", self.execute(prefix / "bin/jpf", "Sign.jpf", status=1).stdout)

    def assert_repository(self, prefix):
        for name in ("cupper-junit", "cupper-api"):
            [pom] = prefix.glob(f"share/maven-repo/cupper/{name}/*/*.pom")
            version, jar = pom.parent.name, pom.with_suffix(".jar")
            self.assertEqual(pom.name, f"{name}-{version}.pom")
            self.assertEqual([ElementTree.parse(pom).findtext(f"{{*}}{key}") for key in ("groupId", "artifactId", "version")],
                             ["cupper", name, version])
            self.assertEqual(jar.read_bytes(), (prefix / f"share/java/{name}.jar").read_bytes())
            for file in (pom, jar):
                self.assertEqual(file.with_name(f"{file.name}.sha1").read_text(), hashlib.sha1(file.read_bytes()).hexdigest())

    def complete(self, prefix, *words):
        script = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _cupper "$1" "${@: -1}" "${@: -2:1}"; '
                  'echo "${COMPREPLY[@]}"')
        return self.execute("bash", "-c", script, prefix / COPIES["completion/cupper.bash"], prefix / "bin/cupper", *words,
                            status=0).stdout.split()

    def assert_documented(self, prefix):
        page = (prefix / "share/man/man1/cupper.1").read_text().replace("\\-", "-")
        commands = [word for word in self.complete(prefix, "") if word[0] != "-"]
        self.assertLessEqual({"run", "check", "explore", "infer", "replay"}, set(commands))
        for command in commands:
            text = self.execute(prefix / "bin/cupper", command, "--help", status=0).stdout
            self.assertIn(f"Examples:\n  cupper {command} ", text)
            own_text, _, java_text = text.partition("Flags of java:")
            options = set(re.findall(r"(?m)^  (?:-cp, )?(--[a-z-]+)", own_text))
            java_flags = set(re.findall(r"(?m)^  (?:-[mp], )?(--[a-z-]+)", java_text))
            self.assertEqual([flag for flag in java_flags if flag not in page.partition("Flags of java")[2]], [])
            section = re.search(rf'(?s)\.SS "cupper {command} .*?\n\.S[SH] ', page)[0]
            self.assertEqual(set(re.findall(r"(?m)^\.B (?:-cp, )?(--[a-z-]+)", section)), options)
            self.assertEqual(set(self.complete(prefix, command, "--")), options | java_flags | {"--help"})
        self.assertEqual(self.complete(prefix, "check", "--search", "b"), ["bounded", "bfs"])
        self.assertIn(f" at {JDK}", self.execute(prefix / "bin/cupper", "--version", status=0).stdout)

    def test_prefix(self):
        prefix = self.scratch / "my préfix"
        self.execute("cmake", "--install", BUILD, "--prefix", prefix, status=0)
        self.assert_works(prefix)
        self.assert_documented(prefix)

    def test_package(self):
        self.execute("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.scratch, status=0, timeout=600)
        [package] = self.scratch.glob("cupper_*.deb")
        self.assertIn("jdk-headless", self.execute("dpkg-deb", "--field", package, "Depends", status=0).stdout)
        self.execute("dpkg-deb", "--extract", package, "root", status=0)
        self.assert_works(self.scratch / "root/usr")
