"""What the first release stored still opens. Its replay files are in stored/, with their two paths left out."""
import shutil
import unittest

from support import CUPPER, JDKS, ROOT, CupperTest, stored_replay

STORED = ROOT / "tests/e2e/stored"


class Stored(CupperTest):
    def setUp(self):
        super().setUp()
        self.classes = self.compile([STORED / "Stored.java"])

    def replay(self, file):
        return self.cupper("replay", self.write(file.name, stored_replay(file, self.classes)), status=1).stdout

    @unittest.skipUnless(17 in JDKS, "the files are of JDK 17")
    def test_replays_reach_their_errors(self):
        """Each path passes something that is now a choice or an error, before it comes to its own."""
        files = sorted(STORED.glob("*.replay"))
        self.assertEqual(len(files), 7)
        for file in files:
            with self.subTest(file.name):
                self.assertRegex(self.replay(file), r"\Aerror: java.lang.AssertionError(: lost)?, uncaught")

    @unittest.skipUnless(17 in JDKS, "the file is of JDK 17")
    def test_a_replay_sees_the_identity_hashes_of_its_release(self):
        self.compile([STORED / "hashes/StoredHashes.java"])
        self.assertIn("AssertionError: 1202715733,", self.replay(STORED / "hashes/check.replay"))

    def test_the_checkpoint_of_another_build_is_kept(self):
        other = shutil.copy(CUPPER, self.scratch / "other")
        with other.open("ab") as program:
            program.write(b"another build")
        words = ["check", "--checkpoint", "saved", "--resume", "-cp", "classes", "Stored", "variable"]
        self.execute(other, *words, status=1)
        before = (self.scratch / "saved").read_bytes()
        self.assertIn("another build of cupper, so the search starts again", self.cupper(*words, status=1).stderr)
        self.assertEqual((self.scratch / "saved.old-1").read_bytes(), before)

    @unittest.skipUnless(17 in JDKS, "the file is of JDK 17")
    def test_a_replay_sees_the_clock_of_its_release_and_doubts_a_long_stall(self):
        self.compile([STORED / "clock/StoredClock.java"])
        report = self.replay(STORED / "clock/check.replay")
        self.assertIn("AssertionError: 3600000024000 23000,", report)
        self.assertIn("it is a false alarm unless", report)
