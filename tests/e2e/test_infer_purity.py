"""What `cupper infer` takes from bytecode alone: purity, the targets of calls, and where fields' objects come from.

The facts come from tests/facts/print_facts.c, which `make test` builds. In the sources, `//=` gives those of the member
on its line: each word must be among them, and none that begins with `!`. So must `varies` and `promised` if they hold.
"""
import json
import re
import zipfile

from support import BUILD, JDKS, QUICK_JVM, ROOT, CupperTest, compile

SOURCES = ROOT / "tests/e2e/purity"
TABLED = {
    "lang": "String StringBuilder StringBuffer Integer Long Double Character Boolean Math",
    "math": "BigDecimal BigInteger MathContext",
    "text": "ParsePosition DecimalFormat",
    "time": "LocalDate LocalTime LocalDateTime ZonedDateTime Instant Duration Period ZoneId Month format/DateTimeFormatter",
    "util": "Objects Arrays Collections List Set Map ArrayList LinkedList ArrayDeque HashSet TreeSet PriorityQueue Vector "
            "HashMap LinkedHashMap TreeMap Hashtable AbstractMap$SimpleEntry Optional StringJoiner Locale Currency UUID "
            "Date BitSet regex/Pattern regex/Matcher",
    "util/concurrent": "CopyOnWriteArrayList ConcurrentHashMap ConcurrentSkipListMap atomic/AtomicInteger "
                       "atomic/AtomicReference atomic/AtomicLongArray",
}
FALSE_CLAIMS = ["java/util/Arrays\tsort\t([I)V\tpure",
                "java/util/ArrayList\tadd\t(Ljava/lang/Object;)Z\tchanges:0, writes:contents",
                "java/util/ArrayList\ttoArray\t()[Ljava/lang/Object;\tpure",
                "java/lang/String\ttoUpperCase\t()Ljava/lang/String;\tpure makes"]


class Facts(CupperTest):
    def facts(self, class_path, main, *classes):
        """Lines of class, member, descriptor and facts."""
        output = self.execute(BUILD / "tests/print_facts", class_path, main, *classes, status=0).stdout
        return [line.split("\t") for line in output.splitlines()]

    def test_traps(self):
        source = SOURCES / "Traps.java"
        classes = self.compile([source])
        found = {}
        for owner, name, descriptor, facts in self.facts(classes, "Traps", *(file.stem for file in classes.iterdir())):
            found.setdefault((owner.split("$")[-1], name, descriptor[0] == "("), []).append(set(facts.split()))
        owner, checked = "Traps", 0
        for line in source.read_text().splitlines():
            if opened := re.match(r"    (?:static |final )*(?:class|enum) (\w+).*\{$", line):
                owner = opened[1]
            owner = "Traps" if line == "    }" else owner
            if not (marked := re.search(r"(\w+)(?:\(| =|;).* //= (.*)|(\w+); //= (.*)", line)):
                continue
            name, wanted = marked[1] or marked[3], set((marked[2] or marked[4]).split())
            facts = found[owner, "<init>" if name == owner else name, "origin:" not in line].pop(0)
            with self.subTest(name):
                present = {word for word in wanted if word[0] != "!"}
                absent = {word[1:] for word in wanted - present} | {"varies", "promised"} - present
                self.assertTrue(present <= facts and not absent & facts, f"{wanted} against {facts}")
            checked += 1
        self.assertEqual(checked, source.read_text().count(" //= "))

    def test_the_table_holds_on_the_real_jvm(self):
        classes = self.compile([SOURCES / "TableOnTheJvm.java"])
        idle = compile({"Idle.java": "class Idle { public static void main(String[] args) {} }"})
        names = [f"java/{package}/{name}" for package, names in TABLED.items() for name in names.split()]
        for release, home in JDKS.items():
            with self.subTest(release):
                facts = self.execute(BUILD / "tests/print_facts", idle, "Idle", *names, env={"JAVA_HOME": home}, status=0)
                *refuted, count = self.execute(home / "bin/java", *QUICK_JVM, "-cp", classes, "TableOnTheJvm",
                                               self.write("facts", facts.stdout + "\n".join(FALSE_CLAIMS)),
                                               status=0).stdout.splitlines()
                self.assertEqual([line.split("] ")[1] for line in refuted], FALSE_CLAIMS)
                self.assertGreater(int(count), 1500)


BASE = """
public class Base {
    int level;
    static int calls;
    int get() { return 1; }
    static int use(Base base) { return base.get(); }
    public static void main(String[] args) { use(new Base()); }
}"""
SUB = "class Sub extends Base { int get() { level = 1; return 2; } }"


class ClassPath(CupperTest):
    def infer(self, *arguments):
        """Whether each method is pure, each class's invariants, and the report."""
        report = self.cupper("infer", "--json", "result.json", *arguments, status=0).stdout
        result = json.loads((self.scratch / "result.json").read_text())
        return ({method["name"]: method["pure"] for method in result["methods"]},
                {item["name"]: item["invariants"] for item in result["classes"]}, report)

    def assertSubclassCounts(self, counts, *arguments):
        pure, invariants, _ = self.infer(*arguments)
        self.assertEqual((pure["use"], *invariants.values()), (False, []) if counts else (True, ["this.level == 0"]))

    def jar(self, name, entries, manifest=""):
        with zipfile.ZipFile(self.scratch / name, "w", zipfile.ZIP_DEFLATED) as jar:
            jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\n{manifest}\n")
            for entry, content in entries.items():
                jar.writestr(entry, content)

    def test_a_subclass_counts_wherever_it_could_be_loaded_from(self):
        classes = self.compile({"Base.java": BASE, "Sub.java": SUB})
        sub = (classes / "Sub.class").read_bytes()
        self.assertSubclassCounts(True, "-cp", classes, "Base")
        (classes / "Sub.class").unlink()
        for counts, entry, manifest in [(True, "Sub.class", ""), (False, "elsewhere/Sub.class", ""),
                                        (True, "META-INF/versions/11/Sub.class", "Multi-Release: true\n"),
                                        (False, "META-INF/versions/99/Sub.class", "Multi-Release: true\n"),
                                        (False, "META-INF/versions/11/Sub.class", "")]:
            with self.subTest(entry=entry, manifest=manifest):
                self.jar("library.jar", {entry: sub}, manifest)
                self.assertSubclassCounts(counts, "-cp", f"{classes}:library.jar", "Base")

    def test_a_class_that_cannot_be_loaded_may_do_anything_near_it(self):
        classes = self.compile({"Base.java": BASE, "Sub.java": SUB.replace("Base", "Base implements Gone"),
                                "Gone.java": "interface Gone {}"})
        (classes / "Gone.class").unlink()
        self.assertSubclassCounts(True, "-cp", classes, "Base")
        sub = (classes / "Sub.class").read_bytes()
        for length in (0, 30, len(sub) - 9):
            with self.subTest(length):
                (classes / "Sub.class").write_bytes(sub[:length])
                self.assertSubclassCounts(True, "-cp", classes, "Base")
        (classes / "Sub.class").unlink()
        self.jar("library.jar", {f"far/Cut{length}.class": sub[:length] for length in range(len(sub))})
        self.assertSubclassCounts(False, "-cp", f"{classes}:library.jar", "Base")

    def test_a_module(self):
        classes = self.compile({"module-info.java": "module shop {}", "shop/Base.java": "package shop;" + BASE,
                                "shop/Sub.java": "package shop;" + SUB})
        self.assertSubclassCounts(True, "-p", classes, "-m", "shop/shop.Base")

    def test_a_proxy_and_a_promise(self):
        classes = self.compile({"Uses.java": """
            public class Uses {
                interface Plain { int get(); }
                interface Proxied { int get(); }
                static class Both implements Plain, Proxied {
                    int uses;
                    public int get() { return 1; }
                    public int hashCode() { return uses++; }
                }
                static int plain(Plain plain) { return plain.get(); }
                static int proxied(Proxied proxied) { return proxied.get(); }
                static int hash(Object any) { return any.hashCode(); }
                static int least(int[] pair) { java.util.Arrays.sort(pair); return pair[0]; }
                public static void main(String[] args) {
                    java.lang.reflect.Proxy.newProxyInstance(Uses.class.getClassLoader(), new Class<?>[] {Proxied.class},
                                                             (proxy, method, arguments) -> 2);
                    System.out.println(plain(new Both()) + proxied(new Both()) + hash("") + least(new int[] {1, 2}));
                }
            }"""})
        pure, _, report = self.infer("-cp", classes, "Uses")
        self.assertEqual([pure[name] for name in ("plain", "proxied", "least")], [True, False, False])
        self.assertIn("plain)\n    pure\n", report)
        self.assertIn("any)\n    pure  // observed\n", report)

    def test_invariants(self):
        source = SOURCES / "Invariants.java"
        _, invariants, _ = self.infer("-cp", self.compile([source]), "Invariants")
        for name, wanted in re.findall(r"class (\w+).* //= (.*)", source.read_text()):
            found = " && ".join(invariants[f"Invariants${name}"])
            for text in wanted.split("; "):
                with self.subTest(name, text=text):
                    self.assertEqual(text.lstrip("!") in found, text[0] != "!", found)
