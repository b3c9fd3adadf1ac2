"""Damaged classes, unusual class paths, misuse of Unsafe, and the limits of docs/limits.md."""
import os
import struct
import subprocess
import zipfile

import support
from support import CupperTest

PROGRAM = {"Main.java": """
    public class Main { public static void main(String[] args) { System.out.println(Other.name()); } }
    class Other {
        static String name() { return "other"; }
        static int unused(int number) { return number * 77; }
    }"""}

UNSAFE = {"Meddler.java": """
    import java.lang.reflect.Field;
    public class Meddler {
        static String shared;
        int number;
        String text;
        public static void main(String[] args) throws Exception {
            Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            var unsafe = (sun.misc.Unsafe) field.get(null);
            Meddler own = new Meddler();
            long number = unsafe.objectFieldOffset(Meddler.class.getDeclaredField("number"));
            long text = unsafe.objectFieldOffset(Meddler.class.getDeclaredField("text"));
            long block = unsafe.allocateMemory(8);
            Field shared = Meddler.class.getDeclaredField("shared");
            switch (args[0]) {
                case "fair" -> {
                    unsafe.putObject(own, text, "a");
                    unsafe.putObject(unsafe.staticFieldBase(shared), unsafe.staticFieldOffset(shared), "b");
                    unsafe.putInt(own, number, 1);
                    unsafe.putLong(block, 2);
                    System.out.println(own.text + Meddler.shared + own.number + unsafe.getLong(block));
                }
                case "header" -> unsafe.putInt(own, 0L, 1);
                case "past the object" -> unsafe.getLong(own, 4096L);
                case "array length" -> unsafe.putInt(new int[1], unsafe.arrayBaseOffset(int[].class) - 8L, 99);
                case "number as reference" -> unsafe.getObject(own, number);
                case "reference as number" -> unsafe.putInt(own, text, 1);
                case "wrong class" -> unsafe.putObject(own, text, new int[0]);
                case "wrong class swapped" -> unsafe.compareAndSwapObject(own, text, null, own);
                case "wrong static" -> unsafe.putObject(unsafe.staticFieldBase(shared), unsafe.staticFieldOffset(shared), own);
                case "wrong element" -> unsafe.putObject(new String[1], (long) unsafe.arrayBaseOffset(String[].class), own);
                case "stack trace" -> unsafe.getObject(new Error(), unsafe.objectFieldOffset(Throwable.class.getDeclaredField("detailMessage")) - 4);
                case "wild address" -> unsafe.getByte(0x10000000L);
                case "past the block" -> unsafe.putLong(block + 1, 0);
                case "freed block" -> { unsafe.freeMemory(block); unsafe.getByte(block); }
            }
        }
    }"""}

GREEDY = {"Greedy.java": """
    import java.util.*;
    import java.util.concurrent.locks.LockSupport;
    public class Greedy {
        static int recurse(int depth) { return recurse(depth + 1) + 1; }
        static void lock(Object o) { synchronized (o) { synchronized (o) { synchronized (o) { lock(o); } } } }
        public static void main(String[] args) throws Exception {
            switch (args[0]) {
                case "stack" -> recurse(0);
                case "large stack" -> new Thread(null, () -> recurse(0), "deep", 1 << 30).start();
                case "locks" -> lock(args);
                case "array" -> System.out.println(new long[Integer.MAX_VALUE - 8].length);
                case "heap" -> { for (List<Object> kept = new ArrayList<>();;) kept.add(new int[1000]); }
                case "threads" -> { for (;;) new Thread(() -> { for (;;) LockSupport.park(); }).start(); }
            }
        }
    }"""}


def class_file(name, superclass="java/lang/Object", interfaces=(), access=0x21, main=None, locals=1):
    """A class of version 49, with a main method if its code is given."""
    texts = [name, superclass, *interfaces]
    pool = b"".join(struct.pack(">BH", 1, len(text)) + text.encode() + struct.pack(">BH", 7, 2 * i + 1)
                    for i, text in enumerate(texts))
    pool += b"".join(struct.pack(">BH", 1, len(text)) + text for text in (b"main", b"([Ljava/lang/String;)V", b"Code"))
    last = 2 * len(texts)
    head = struct.pack(">IHHH", 0xCAFEBABE, 0, 49, last + 4) + pool + struct.pack(
        f">{5 + len(interfaces)}H", access, 2, 4, len(interfaces), *range(6, last + 1, 2), 0)
    if not main:
        return head + bytes(4)
    return head + struct.pack(">6HIHHI", 1, 9, last + 1, last + 2, 1, last + 3, len(main) + 12, 2, locals,
                              len(main)) + main + bytes(6)


class Bounded(CupperTest):
    def bounded(self, *arguments, status, says, seconds=20, megabytes=300):
        """Run cupper under a cap on CPU time, and hold it to a peak of memory."""
        with open(self.scratch / "output", "w+", errors="replace") as output:
            child = subprocess.Popen(["prlimit", f"--cpu={seconds * SLOWNESS}", support.CUPPER, *map(str, arguments)],
                                     cwd=self.scratch, env=support.ENVIRONMENT, stdout=output, stderr=output)
            _, ending, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(ending)
            output.seek(0)
            text = output.read()
        self.assertEqual(child.returncode, status, text[:2000])
        self.assertIn(says, text[:4000])
        self.assertLess(usage.ru_maxrss >> 10, megabytes * SLOWNESS)

    def jar(self, name, entries, manifest=""):
        path = self.write(name, "")
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as jar:
            jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\r\n{manifest}\r\n")
            for entry, content in entries.items():
                jar.writestr(entry, content)
        return path


# A sanitizer's build needs several times the time and the memory.
SLOWNESS = 1 if support.BUILD.name == "build" else 5


class DamagedClasses(Bounded):
    def refused(self, damage, *messages):
        other = self.compile(PROGRAM) / "Other.class"
        other.write_bytes(damage(other.read_bytes()))
        for command in ("run", "check", "explore"):
            done = self.cupper(command, "-cp", other.parent, "Main", status=2)
            for message in messages:
                self.assertIn(message, done.stderr)

    def test_truncated(self):
        self.refused(lambda good: good[:-9], "ClassFormatError", "Other.class in", "Truncated")

    def test_not_a_class(self):
        self.refused(lambda good: b"<html>", "ClassFormatError", "Other.class", "magic")

    def test_newer_than_the_jdk(self):
        release = min(support.JDKS)
        self.refused(lambda good: good[:7] + bytes([release + 45]) + good[8:], "UnsupportedClassVersionError",
                     f"JDK {release} reads")

    def test_ill_typed_method_that_is_never_called(self):
        self.refused(lambda good: good.replace(b"\x10\x4d\x68", b"\x10\x4d\x6a"),
                     "VerifyError: Other.unused(I)I at offset 3: fmul expects float but finds int")

    def test_own_superclass(self):
        self.write("A.class", class_file("A", "B", main=b"\xb1"))
        self.write("B.class", class_file("B", "A"))
        self.bounded("run", "-cp", ".", "A", status=2, says="ClassCircularityError")


class ClassPaths(Bounded):
    def test_manifests_releases_and_odd_names(self):
        classes = self.compile(PROGRAM)
        main, other = ((classes / f"{name}.class").read_bytes() for name in ("Main", "Other"))
        versions = {f"META-INF/versions/{release}/Other.class": other.replace(b"other", word)
                    for release, word in ((9, b"older"), (11, b"right"), (99, b"newer"))}
        self.jar("größe 1/lib s/ü.jar", {"Other.class": other, **versions}, "Multi-Release: true\r\n")
        app = self.jar("größe 1/my app.jar", {"Main.class": main},
                       "Main-Class: Main\r\nClass-Path: gone.jar lib%20s/%C3%BC.jar\r\n")
        self.assertEqual(self.cupper("run", app, status=0).stdout, "right\n")
        self.cupper("check", "-cp", app.parent / "*", "Main", status=0)

    def test_resources_services_and_class_names_beyond_ascii(self):
        classes = self.compile({"Main.java": """
            public class Main {
                public static class Größe implements Runnable { public void run() { System.out.println("served"); } }
                public static void main(String[] args) throws Exception {
                    java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run);
                    System.out.println(new String(Main.class.getResourceAsStream("é t.txt").readAllBytes()));
                }
            }"""})
        entries = {"META-INF/services/java.lang.Runnable": "# ours\r\nMain$Größe \r\n".encode(), "é t.txt": b"text",
                   **{path.name: path.read_bytes() for path in classes.iterdir()}}
        for name, content in entries.items():
            self.write(f"ö ö/{name}", content)
        for path in (self.jar("ö ö.jar", entries), "ö ö"):
            self.assertEqual(self.cupper("run", "-cp", path, "Main", status=0).stdout, "served\ntext\n")

    def test_a_class_that_each_path_defines_differently(self):
        classes = self.compile({"Main.java": """
            public class Main {
                public static void main(String[] args) throws Exception {
                    String word = gov.nasa.jpf.vm.Verify.getBoolean() ? "early" : "later";
                    java.lang.invoke.MethodHandles.lookup().defineClass(Main.class.getResourceAsStream(word).readAllBytes());
                    assert Late.name().equals(word);
                }
            }
            class Late { static String name() { return "early"; } }"""})
        early = (classes / "Late.class").rename(classes / "early")
        self.write("classes/later", early.read_bytes().replace(b"early", b"later"))
        self.cupper("check", "-cp", classes, "Main", status=0)

    def test_a_package_of_the_jdk_hides_the_class_path(self):
        self.write("org/xml/sax/Extra.class", class_file("org/xml/sax/Extra", main=b"\xb1"))
        self.bounded("run", "-cp", ".", "org.xml.sax.Extra", status=2, says="not on the class path")


class Unsafe(Bounded):
    def test_stays_inside_objects_and_keeps_types(self):
        classes = self.compile(UNSAFE)
        self.assertEqual(self.cupper("run", "-cp", classes, "Meddler", "fair", status=0).stdout, "ab12\n")
        for misuse in [part.split('"')[0] for part in UNSAFE["Meddler.java"].split('case "')[2:]]:
            for command in ("run", "check"):
                with self.subTest(misuse=misuse, command=command):
                    self.bounded(command, "-cp", classes, "Meddler", misuse, status=3,
                                 says="native memory" if "block" in misuse or "address" in misuse else "in Meddler.main")


class Limits(Bounded):
    def test_greedy_programs(self):
        classes = self.compile(GREEDY)
        for greed, status, says in (("stack", 1, "StackOverflowError"), ("large stack", 3, "more than 262144 frames"),
                                    ("locks", 3, "more than 65536 locks"), ("array", 1, "OutOfMemoryError")):
            for command in ("run", "check"):
                with self.subTest(greed=greed, command=command):
                    self.bounded(command, "-cp", classes, "Greedy", greed, status=status, says=says)

    def test_heap(self):
        classes = self.compile(GREEDY)
        self.bounded("run", "--memory-limit", "64M", "-cp", classes, "Greedy", "heap", status=1, says="OutOfMemoryError")
        self.bounded("check", "--memory-limit", "64M", "-cp", classes, "Greedy", "heap", status=3, says="a guest heap of more than 64 MiB")

    def test_threads(self):
        classes = self.compile(GREEDY)
        for command in ("run", "check"):
            with self.subTest(command=command):
                self.bounded(command, "-cp", classes, "Greedy", "threads", status=3, says="threads", megabytes=600)

    def test_class_size(self):
        jar = self.jar("bomb.jar", {"Main.class": bytes(65 << 20)})
        self.bounded("run", "-cp", jar, "Main", status=2, says="over the limit of 64 MiB")
        os.truncate(self.write("Main.class", ""), 1 << 34)
        self.bounded("run", "-cp", ".", "Main", status=2, says=f"larger than {64 << 20} bytes")

    def test_supertypes(self):
        chain = {f"C{i}.class": class_file(f"C{i}", f"C{i - 1}" if i else "java/lang/Object", main=b"\xb1")
                 for i in range(1100)}
        jar = self.jar("chain.jar", chain)
        self.bounded("run", "-cp", jar, "C900", status=0, says="")
        self.bounded("run", "-cp", jar, "C1099", status=3, says="more than 1000 supertypes")

    def test_diamonds_of_interfaces_take_no_exponential_time(self):
        entries = {f"{side}{i}.class": class_file(f"{side}{i}", interfaces=[f"L{i - 1}", f"R{i - 1}"] if i else [],
                                                  access=0x601) for i in range(60) for side in "LR"}
        entries["Main.class"] = class_file("Main", interfaces=["L59"], main=b"\xb1")
        self.bounded("run", "-cp", self.jar("diamonds.jar", entries), "Main", status=0, says="")

    def test_method_with_too_many_blocks_and_variables(self):
        self.write("Main.class", class_file("Main", main=b"\xa7\0\3" * 20000 + b"\xb1", locals=60000))
        self.bounded("run", "-cp", ".", "Main", status=3, says="the method is too large for cupper")
