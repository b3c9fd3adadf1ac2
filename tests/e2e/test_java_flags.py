"""java's own flags mean what they mean there. Where both can run a command, the real java gives the expected output."""
import json
import shutil
import unittest
import zipfile

from support import JARS, JDK, JDKS, QUICK_JVM, CupperTest, compile

LIMITS = ["--memory-limit", "1G", "--time-limit", "100"]
SEARCH = ["-j", "1", *LIMITS]

PROGRAMS = {
    "Echo.java": """public class Echo { public static void main(String[] args) {
        System.out.println(System.getProperty("p") + java.util.Arrays.toString(args)); } }""",
    "Peek.java": """public class Peek { public static void main(String[] args) throws Exception {
        System.out.println(java.util.ArrayList.class.getDeclaredField("elementData").trySetAccessible());
        try {
            System.out.println(jdk.internal.misc.VM.isBooted());
        } catch (IllegalAccessError refusal) {
            System.out.println("not exported");
        } } }""",
    "Asserts.java": """public class Asserts { public static void main(String[] args) {
        for (Class<?> type : new Class<?>[] {Asserts.class, a.A.class, a.b.B.class, String.class, java.sql.Date.class})
            System.out.print(type.desiredAssertionStatus() + " ");
        Asserts.class.getClassLoader().setClassAssertionStatus("Other", true);
        System.out.println(a.A.class.desiredAssertionStatus() + " " + a.b.B.class.desiredAssertionStatus());
        assert args.length == 0; } }""",
    "a/A.java": "package a; public class A {}",
    "a/b/B.java": "package a.b; public class B {}",
    "Feels.java": """public class Feels {
        static int dive(int depth) { return depth == 0 ? 0 : 1 + dive(depth - 1); }
        static Object feel(String what) throws Exception {
            java.lang.ref.Reference<Object> weak = new java.lang.ref.WeakReference<>(new Object());
            switch (what) {
                case "collected": System.gc(); return weak.get() == null;
                case "array": return new long[1 << 29].length;
                case "null": return ((Object) null).toString();
                case "12000", "35000": return dive(Integer.parseInt(what));
                case "thread":
                    java.util.concurrent.FutureTask<Object> task = new java.util.concurrent.FutureTask<>(() -> dive(12000));
                    new Thread(null, task, "own", 1 << 21).start();
                    return task.get();
                default: return System.getProperty(what);
            } }
        public static void main(String[] args) {
            for (String what : args) {
                try { System.out.println(feel(what)); } catch (Throwable failure) { System.out.println(failure); }
            } } }""",
    "Sizes.java": """public class Sizes {
        static int dive(int depth) { return depth == 0 ? 0 : 1 + dive(depth - 1); }
        public static void main(String[] args) {
            System.out.println((Runtime.getRuntime().maxMemory() <= 64 << 20) + " " + dive(60000)
                + " " + (Integer.valueOf(900) == Integer.valueOf(900)));
            try { java.nio.ByteBuffer.allocateDirect(2 << 20); } catch (OutOfMemoryError full) { System.out.println("full"); }
        } }""",
}

MODULES = {
    "store/module-info.java": "module store { exports store; provides Runnable with store.inner.Job; }",
    "store/store/Shelf.java": """package store;
        public class Shelf {
            int count;
            public int add(int amount) {
                if (amount == 1234) throw new IllegalStateException("too many");
                return count += amount;
            }
        }""",
    "store/store/inner/Job.java": """package store.inner;
        public class Job implements Runnable { public void run() { System.out.println("job"); } }""",
    "shop/module-info.java": "module shop { requires store; uses Runnable; }",
    "shop/shop/Main.java": """package shop;
        public class Main { public static void main(String[] args) throws Exception {
            System.out.println(Main.class.getModule() + " " + store.Shelf.class.getModule().getDescriptor().toNameAndVersion());
            System.out.println(ModuleLayer.boot().findModule("java.sql") + " [" + System.getProperty("java.class.path") + "]");
            System.out.println(store.Shelf.class.getProtectionDomain().getCodeSource().getLocation());
            System.out.println(new String(Main.class.getResourceAsStream("note.txt").readAllBytes()));
            System.out.println(ClassLoader.getSystemResource("mods"));
            java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run);
            try { new store.Shelf().add(1234); } catch (RuntimeException e) { System.out.println(e.getStackTrace()[0]); }
            try { new store.inner.Job().run(); } catch (IllegalAccessError e) { System.out.println(e.getMessage()); }
        } }""",
    "shop/shop/Race.java": """package shop;
        public class Race { public static void main(String[] args) throws Exception {
            store.Shelf shelf = new store.Shelf();
            Thread other = new Thread(() -> shelf.add(1));
            other.start();
            shelf.add(args.length > 0 ? args[0].length() * 617 : 1);
            other.join();
            assert args.length > 0 || shelf.add(0) == 2; } }""",
}


class FlagsTest(CupperTest):
    def same(self, *words, home=JDK, **settings):
        expected = self.execute(home / "bin/java", *QUICK_JVM, "-ea", *words, **settings)
        done = self.cupper("run", *LIMITS, "--java-home", home, *words, status=expected.returncode, **settings)
        self.assertEqual(done.stdout, expected.stdout)
        return done.stdout

    def jar(self, name, folder, manifest):
        with zipfile.ZipFile(self.scratch / name, "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", manifest)
            for file in sorted(folder.rglob("*.class")):
                jar.write(file, file.relative_to(folder))


class Flags(FlagsTest):
    def setUp(self):
        super().setUp()
        self.classes = self.compile(PROGRAMS, options=["--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED"])

    def test_opens_and_exports(self):
        opens, exports = "java.base/java.util=ALL-UNNAMED", "java.base/jdk.internal.misc=ALL-UNNAMED"
        self.assertEqual(self.same("-cp", "classes", "Peek"), "false\nnot exported\n")
        for home in JDKS.values():
            output = self.same("--add-opens", opens, "-cp", "classes", "Peek", home=home,
                               env={"JAVA_TOOL_OPTIONS": f"--add-exports={exports}"})
            self.assertEqual(output, "true\ntrue\n")

    def test_only_the_manifest_of_the_jar_that_is_run_counts(self):
        self.jar("peek.jar", self.classes, "Main-Class: Peek\r\nAdd-Opens: no/where java.base/none odd java.base/java.util\r\n"
                                           "Add-Exports: java.base/jdk.internal.misc\r\n")
        self.assertEqual(self.same("-jar", "-Xss1m", "peek.jar"), "true\ntrue\n")
        self.assertEqual(self.same("-cp", "peek.jar", "Peek"), "false\nnot exported\n")
        self.assertIn("true\ntrue\n", self.cupper("check", *SEARCH, "--show-output", "peek.jar", status=0).stdout)

    def test_argument_files(self):
        self.write("path", "classes\n")
        self.write("flags", '# a comment\r\n"-Dp=a \\"b\\"\\t\\\r\n    c"\'#d\' -cp classes # another\r\n'
                            'Echo a\\b "" \'open\r\nlost#comment\n@path last')
        self.assertEqual(self.same("@flags", "@path"), 'a "b"\tc#d[a\\b, , open, @path, last, @path]\n')
        self.same("-cp", "@path", "Echo", "@@")
        self.write("flags", "\ufeff-Dp=marked --class-path classes")
        done = self.cupper("run", *LIMITS, "Echo", env={"JDK_JAVA_OPTIONS": "@flags"}, status=0)
        self.assertEqual(done.stdout, "marked[]\n")
        self.assertIn("no errors", self.cupper("explore", *SEARCH, "--size", "0", "@flags", "Echo", "@@", status=0).stdout)
        self.assertIn("--json", self.cupper("check", *SEARCH, "--json", "flags", "@flags", "Echo", status=2).stderr)

    def test_assertions(self):
        self.same("-da", "-ea:a...", "-da:a.b.B", "-cp", "classes", "Asserts", "fails")
        self.same("-da:...", "-da:a.b...", "-esa", "-cp", "classes", "Asserts")
        self.cupper("check", *SEARCH, "-ea", "-cp", "classes", "Asserts", "fails", status=1)
        self.cupper("check", *SEARCH, "-da:Asserts", "-cp", "classes", "Asserts", "fails", status=0)

    def test_the_jdks_own_assertions_hold(self):
        for home in JDKS.values():
            self.assertEqual(self.same("-esa", "-cp", "classes", "Feels", "thread", home=home), "12000\n")

    def test_sizes(self):
        output = self.same("-Xmx64m", "-Xms8m", "-Xss32m", "-XX:AutoBoxCacheMax=1000", "-XX:MaxDirectMemorySize=1m",
                           "-XX:+HeapDumpOnOutOfMemoryError", "-XX:-HeapDumpOnOutOfMemoryError", "-server", "-cp", "classes", "Sizes")
        self.assertEqual(output, "true 60000 true\nfull\n")

    def test_the_stack_is_as_deep_as_its_size_allows(self):
        self.assertEqual(self.same("-Xss256k", "-cp", "classes", "Feels", "12000", "thread"), "java.lang.StackOverflowError\n12000\n")
        self.assertEqual(self.cupper("run", *LIMITS, "-ss2m", "-cp", "classes", "Feels", "35000", status=0).stdout, "35000\n")
        self.assertIn("StackOverflowError", self.cupper("check", *SEARCH, "-Xss1536k", "-cp", "classes", "Sizes", status=1).stdout)

    def test_a_heap_that_cupper_cannot_give_is_not_the_programs_fault(self):
        words = ["-cp", "classes", "Feels", "array"]
        self.assertIn("OutOfMemoryError", self.same("-mx64m", *words))
        self.assertIn("a guest heap of more than", self.cupper("check", *SEARCH, "-Xmx8g", *words, status=3).stdout)

    def test_switches_that_a_program_can_feel(self):
        words = ["-Xmx64m", "-cp", "classes", "Feels"]
        output = self.same("-XX:+DisableExplicitGC", "-XX:-ShowCodeDetailsInExceptionMessages", "-XX:+ExitOnOutOfMemoryError",
                           *words, "collected", "null", "array", "unreached")
        self.assertRegex(output, "^false\njava.lang.NullPointerException\nTerminating .*\n$")
        self.assertEqual(self.same("-XX:+DisableExplicitGC", "-XX:-DisableExplicitGC", *words, "collected"), "true\n")
        self.assertIn("ends the JVM", self.cupper("check", *SEARCH, "-XX:+CrashOnOutOfMemoryError", *words, "array", status=3).stdout)

    def test_properties_of_the_launcher(self):
        output = self.same("-Djava.class.path=classes", "-Djdk.module.path=none", "Feels", "jdk.module.path", "sun.java.command")
        self.assertEqual(output, "null\nFeels jdk.module.path sun.java.command\n")

    def test_faults_are_named(self):
        self.write("wide", "-ea".encode("utf-16"))
        for words, status, message in ((["@missing"], 2, "cannot read missing"), (["@wide"], 2, "UTF-8"),
                                       (["--add-opens", "java.base"], 2, "no valid value"),
                                       (["-Xmxlots"], 2, "no valid value"), (["-p", "-ea"], 2, "no valid value"),
                                       (["--add-modules", "none"], 2, "Module none not found"),
                                       (["-jar"], 2, "Echo"), (["-m", "-ea"], 2, "needs a value"),
                                       (["-agentlib:jdwp"], 3, "unsupported: -agentlib:jdwp"),
                                       (["--finalization=disabled"], 3, "unsupported: --finalization=disabled"),
                                       (["-Djava.security.manager=Echo"], 3, "unsupported: -Djava.security.manager"),
                                       (["-Djava.security.manager", "-Djava.security.properties=a"], 3, "together with"),
                                       (["--patch-module", "java.base=classes"], 3, "unsupported: --patch-module")):
            with self.subTest(words):
                self.assertIn(message, self.cupper("check", *SEARCH, "-cp", "classes", *words, "Echo", status=status).stderr)

    def test_a_warning_of_the_jdk_is_repeated_from_the_boot_image(self):
        for _ in range(2):
            done = self.cupper("run", *LIMITS, "--add-opens=none/a=ALL-UNNAMED", "-cp", "classes", "Echo", status=0)
            self.assertIn("Unknown module: none", done.stderr)

    @unittest.skipUnless(21 in JDKS, "these features are previews in 21")
    def test_preview(self):
        self.write("Fresh.java", """class Fresh { void main() {
            ScopedValue<String> name = ScopedValue.newInstance();
            ScopedValue.where(name, "bound").run(() -> System.out.println(name.get())); } }""")
        self.assertEqual(self.same("--enable-preview", "--source", "21", "Fresh.java", home=JDKS[21]), "bound\n")
        self.cupper("run", *LIMITS, "--java-home", JDKS[21], "Fresh.java", status=2)

    @unittest.skipUnless(17 in JDKS, "later releases want the manager allowed")
    def test_a_security_manager_with_a_policy(self):
        words = ["-Djava.security.manager", "-Djava.security.policy=rules", "-Dp=seen", "-cp", "classes", "Echo"]
        self.write("rules", 'grant codeBase "file:classes/" { permission java.util.PropertyPermission "p", "read"; };')
        self.assertEqual(self.same(*words), "seen[]\n")
        self.write("rules", 'grant codeBase "file:other/" { permission java.util.PropertyPermission "p", "read"; };')
        self.assertIn("AccessControlException", self.cupper("check", *SEARCH, *words, status=1).stdout)


class Modules(FlagsTest):
    def setUp(self):
        super().setUp()
        options = ["--module-source-path", ".", "--module-version", "1.2", "--add-exports=store/store.inner=shop"]
        shutil.copytree(compile(MODULES, options=options), self.scratch / "mods")
        self.write("mods/shop/shop/note.txt", "a note")

    def test_modules_in_folders(self):
        for home in JDKS.values():
            self.assertIn("does not export", self.same("-p", "mods", "-m", "shop/shop.Main", home=home))
        output = self.same("--module-path=mods/shop:mods/store", "--add-modules", "java.sql", "--add-exports",
                           "store/store.inner=shop", "--module=shop/shop.Main")
        self.assertEqual(output.count("job"), 2)

    def test_a_jar_names_its_main_class_and_may_change(self):
        shutil.move(self.scratch / "mods/shop", self.scratch / "shop")
        for main_class, status in (("shop.Main", 0), ("shop.Race", 1)):
            self.execute(JDK / "bin/jar", *(f"-J{flag}" for flag in QUICK_JVM), "-cfe", "mods/the shop.jar", main_class,
                         "-C", "shop", ".", status=0)
            self.cupper("check", *SEARCH, "-p", "mods", "-m", "shop", status=status)
        self.assertIn("names no main class", self.cupper("run", *LIMITS, "-p", "mods", "-m", "store", status=2).stderr)
        self.assertIn("not in the module", self.cupper("run", *LIMITS, "-p", "mods", "-m", "store/store.None", status=2).stderr)

    def test_an_error_has_its_source_and_replays_from_any_folder(self):
        self.write("src/store/Shelf.java", MODULES["store/store/Shelf.java"])
        done = self.cupper("check", *SEARCH, "-p", "mods", "-m", "shop/shop.Race", status=1)
        self.assertIn("count += amount", done.stdout)
        self.cupper("replay", "../cupper-out/error-1.replay", cwd=self.scratch / "mods", status=1)

    def test_a_checkpoint_is_for_the_same_modules(self):
        words = ["check", *SEARCH, "--checkpoint", "saved", "--resume", "-p", "mods", "-m", "shop/shop.Race", "x"]
        self.cupper(*words, status=0)
        self.assertNotIn("module_files", self.cupper(*words, status=0).stderr)
        self.write("mods/shop/shop/other.txt", "")
        self.assertIn("module_files", self.cupper(*words).stderr)

    def test_explore_and_infer_take_modules_for_the_application(self):
        done = self.cupper("explore", *SEARCH, "--size", "2", "--lcov", "lines", "-p", "mods", "-m", "shop/shop.Race", "@s", status=1)
        self.assertIn("too many", done.stdout)
        self.assertIn("Shelf.java", (self.scratch / "lines").read_text())
        self.cupper("infer", *LIMITS, "--json", "result.json", "-p", "mods", "-m", "shop/shop.Main", status=0)
        methods = json.loads((self.scratch / "result.json").read_text())["methods"]
        self.assertIn(("store.Shelf", "add"), [(method["class"], method["name"]) for method in methods])

    def test_a_source_file_compiles_against_modules(self):
        self.write("Use.java", "public class Use { public static void main(String[] a) { new store.inner.Job().run(); } }")
        words = ["-p", "mods", "--add-modules", "store"]
        self.assertEqual(self.same(*words, "--add-exports", "store/store.inner=ALL-UNNAMED", "Use.java"), "job\n")
        self.assertIn("does not compile", self.cupper("run", *LIMITS, *words, "Use.java", status=2).stderr)

    def test_tests_that_are_patched_into_a_module(self):
        junit = [JARS / "junit4.jar", JARS / "hamcrest.jar"]
        tests = compile({"store/ShelfTest.java": """package store;
            public class ShelfTest { @org.junit.Test public void counts() {
                Shelf shelf = new Shelf();
                shelf.add(2);
                org.junit.Assert.assertEquals("store 2", getClass().getModule().getName() + " " + shelf.count); } }""",
                         "store/Shelf.java": MODULES["store/store/Shelf.java"]}, class_path=junit)
        self.write("tests/store/ShelfTest.class", (tests / "store/ShelfTest.class").read_bytes())
        words = ["check", *SEARCH, "-p", "mods/store", "-cp", ":".join(map(str, junit)), "--patch-module", "store=tests",
                 "--add-modules", "store", "--add-opens", "store/store=ALL-UNNAMED"]
        self.assertIn("does not read", self.cupper(*words, "store.ShelfTest", status=1).stdout)
        for target in ("store.ShelfTest#counts", "tests"):
            self.cupper(*words, "--add-reads", "store=ALL-UNNAMED", target, status=0)
