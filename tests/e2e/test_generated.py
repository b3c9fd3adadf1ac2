"""Generated programs have the same outcomes with and without each of the search's short cuts."""
import sys

from support import BUILD, CUPPER, ROOT, CupperTest


class Generated(CupperTest):
    def compare(self, family, count, *options):
        self.execute(sys.executable, ROOT / "tests/generated/run", "--family", family, "--count", count, *options,
                     "--cupper", CUPPER, "--keep", BUILD / "mismatches", status=0, timeout=1800)

    def test_language_and_threads(self):
        self.compare("core", 200)

    def test_library_policies(self):
        self.compare("library", 60)

    def test_footprints(self):
        self.compare("footprints", 200)

    def test_initialisers(self):
        self.compare("initialisers", 60)

    def test_queues_futures_and_pools(self):
        """One program for each part, from seeds on which the real code is quick to search."""
        self.compare("steps", 9, "--first-seed", 104, "--time-limit", 100)
