"""`-j N` and the memory limit."""
import os
import signal

from long_searches import (FAULTY, FAULTY_ERRORS, RACY, RACY_ERRORS, SOUND, TOO_LONG, LongSearchTest, children,
                           errors_of)
from support import ROOT


class Workers(LongSearchTest):
    def test_each_state_is_entered_once_by_any_number(self):
        counts = [self.check("-j", count, *SOUND, status=0)["statistics"]["states"] for count in (1, 2, 7)]
        self.assertGreater(counts[0], 100000)
        self.assertEqual(counts, [counts[0]] * 3)

    def test_all_errors_are_found_by_any_number(self):
        for count in (1, 2, 7):
            for program, errors in ((FAULTY, FAULTY_ERRORS), (RACY, RACY_ERRORS)):
                with self.subTest(count=count, program=program):
                    result = self.check("-j", count, "--search", "dfs", "--keep-going", *program, status=1)
                    self.assertEqual((errors_of(result), result.get("reason")), (errors, None))

    def test_sleep_sets_go_with_the_work(self):
        self.compile([ROOT / "bench/programs/OrderedForks.java"])
        alone, many = (self.check("-j", count, "--search", "dfs", "OrderedForks", 7, 2, status=0)["statistics"]
                       for count in (1, 7))
        self.assertLess(many["transitions"], 1.25 * alone["transitions"])

    def test_counters_are_not_split_between_workers(self):
        done = self.cupper(*self.arguments("-j", 4, "--search", "dfs", "--show-output", "LateCounter"), status=0)
        self.assertIn("all counted", done.stdout)

    def test_a_lost_worker_is_not_ok(self):
        for victim in ("first", "forked"):
            with self.subTest(victim):
                process = self.start("-j", 3, *TOO_LONG)
                first = self.wait_for(lambda: children(process.pid))[0]
                forked = self.wait_for(lambda: children(first))[0]
                os.kill(first if victim == "first" else forked, signal.SIGKILL)
                self.finish(process, 3)
                self.assertRegex(self.result()["reason"], "ended by a signal|a process of the search failed")


class MemoryLimit(LongSearchTest):
    def test_the_search_goes_on_in_a_bounded_mode(self):
        for count in (1, 3):
            with self.subTest(count=count):
                result = self.check("-j", count, "--memory-limit", "2M", *TOO_LONG, status=3)
                self.assertRegex(result["reason"], "memory limit of 2 MiB was reached, and the search went on with "
                                                   r"bounded and random runs; .*no error in \d+ random runs")

    def test_a_search_that_cannot_go_on_says_so(self):
        for search in ("dfs", "bfs"):
            with self.subTest(search):
                result = self.check("--search", search, "--memory-limit", "2M", *TOO_LONG, status=3)
                self.assertEqual(result["reason"], "the memory limit of 2 MiB was reached")

    def test_a_path_without_end_reaches_the_limit_too(self):
        result = self.check("--memory-limit", "8M", "Lattice", 2000000000, 1, 0, status=3)
        self.assertIn("the memory limit of 8 MiB was reached", result["reason"])
