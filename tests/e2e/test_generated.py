"""Generated programs have the same outcomes with and without each of the search's short cuts."""
import re
import sys

from support import API_JAR, BUILD, CUPPER, JDK, JDKS, ROOT, CupperTest, compile

GENERATED = ROOT / "tests/generated"
sys.path.insert(0, str(GENERATED))
from subjects import EXCUSED, SUBJECTS  # noqa: E402


class Generated(CupperTest):
    def compare(self, family, count, *options, home=JDK):
        self.execute(sys.executable, GENERATED / "run", "--family", family, "--count", count, *options,
                     "--cupper", CUPPER, "--keep", BUILD / "mismatches", status=0, timeout=1800,
                     env={"JAVA_HOME": home})

    def test_language_and_threads(self):
        self.compare("core", 200)

    def test_library_policies(self):
        self.compare("library", 60)

    def test_footprints(self):
        self.compare("footprints", 200)

    def test_operations_that_commute(self):
        self.compare("commuting", 100)

    def test_independent_groups(self):
        self.compare("persistent", 100)

    def test_identical_threads(self):
        self.compare("symmetry", 100)

    def test_retry_loops(self):
        self.compare("retries", 100)

    def test_tasks_of_a_pool(self):
        self.compare("tasks", 100)

    def test_races_under_the_memory_model(self):
        """From seeds on which the unreduced search ends in time, under the sanitizers too."""
        self.compare("memory", 30, "--first-seed", 24, "--time-limit", 30)

    def test_waits_and_hangs(self):
        self.compare("time", 20, "--mode", "no-reduction", "--mode", "no-sleep-sets", "--time-limit", 30)

    def test_initialisers(self):
        self.compare("initialisers", 60)

    def test_queues_futures_and_pools(self):
        """One program for each part, from seeds on which the real code is quick to search."""
        self.compare("steps", 9, "--first-seed", 104, "--time-limit", 100)

    def test_public_methods(self):
        """One program for each subject, from seeds on which the policies are quick to search."""
        for release, home in JDKS.items():
            with self.subTest(jdk=release):
                count = sum(subject.release <= release for subject in SUBJECTS)
                first = count if release == 21 else 0  # 21 has the subjects of 25
                self.compare("methods", count, "--first-seed", first, "--time-limit", 5, home=home)

    def test_every_public_method_can_be_called(self):
        for release, home in JDKS.items():
            with self.subTest(jdk=release):
                folder = self.scratch / str(release)
                self.execute(sys.executable, GENERATED / "methods_family.py", folder, status=0, env={"JAVA_HOME": home})
                sources = sorted(folder.iterdir())
                self.assertEqual(len(sources), sum(subject.release <= release for subject in SUBJECTS))
                compile(sources, home, [API_JAR])

    def test_every_class_with_a_policy_is_a_subject(self):
        files = (ROOT / "src/jdk/concurrent").glob("*.[ch]")
        text = "".join(path.read_text() for path in files if not re.match("task_fail|future_fail|weak_", path.name))
        entry = r'(?:CONCURRENT |(?:FUSED|STEP\w*|OUTSIDE|QUEUE|QUEUED)(?:_IN)?\((?:[A-Z\d_]+, )?)"((?:\w+/)?[A-Z]\w+)'
        named = {name.rpartition("/")[2] for name in re.findall(entry, text)}
        covered = {subject.name for subject in SUBJECTS}
        covered |= {receiver.class_name for subject in SUBJECTS for receiver in subject.receivers}
        self.assertEqual(named - covered, set(EXCUSED))
