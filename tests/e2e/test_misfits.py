"""The tables of policies fit each JDK, and a JDK that they do not fit gets no wrong verdict."""
from support import JDK, JDKS, CupperTest

QUEUED = """
import java.util.concurrent.locks.ReentrantLock;

public class Queued {
    public static void main(String[] args) {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        new Thread(lock::lock).start();
        try {
            assert args.length == 0 || lock.getQueueLength() == 0;
        } finally {
            lock.unlock();
        }
    }
}
"""


class Misfits(CupperTest):
    def setUp(self):
        super().setUp()
        self.classes = self.compile({"Queued.java": QUEUED})

    def check(self, home, *arguments, status):
        return self.cupper("check", "--java-home", home, "-cp", "classes", "Queued", *arguments, status=status)

    def jdk_with_renamed(self, old, new):
        home = self.scratch / "jdk"
        self.write("jdk/lib/modules", (JDK / "lib/modules").read_bytes().replace(old, new))
        for entry in (*JDK.iterdir(), *(JDK / "lib").iterdir()):
            if not (home / entry.relative_to(JDK)).exists():
                (home / entry.relative_to(JDK)).symlink_to(entry)
        return home

    def test_each_installed_jdk_fits(self):
        for home in JDKS.values():
            self.assertEqual(self.check(home, status=0).stderr, "")

    def test_the_real_code_runs_for_a_policy(self):
        rename = b"getQueueLength", b"getQueueExtent"
        (self.classes / "Queued.class").write_bytes((self.classes / "Queued.class").read_bytes().replace(*rename))
        self.assertIn("getQueueLength, so the library's real code runs",
                      self.check(self.jdk_with_renamed(*rename), "asks", status=1).stderr)
        self.cupper("replay", "cupper-out/error-1.replay", status=1)

    def test_a_method_that_must_be_watched_is_named(self):
        done = self.check(self.jdk_with_renamed(b"encodeThrowable", b"encaseThrowable"), status=3)
        self.assertIn("lacks java.util.concurrent.CompletableFuture.encodeThrowable", done.stdout)
