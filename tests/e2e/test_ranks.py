"""`mpirun -n 4 cupper check`, on loopback."""
import os
import pwd
import shutil
import signal
import unittest
from pathlib import Path

import test_memory_model
from long_searches import (FAULTY, FAULTY_ERRORS, HANGS, NEVER_HANGS, RACY, RACY_ERRORS, SOUND, TOO_LONG,
                           LongSearchTest, children, errors_of)
from support import CUPPER

MPIRUN = ["mpirun", "--host", "localhost:4", "--bind-to", "none", "--mca", "pml", "ob1", "--mca", "btl", "tcp,self",
          "--mca", "btl_tcp_if_include", "lo", "--mca", "oob_tcp_if_include", "lo"]


class RanksTest(LongSearchTest):
    @classmethod
    def setUpClass(cls):
        """Each test would wait minutes for ranks that were refused."""
        if b"libmpi.so" not in CUPPER.read_bytes():
            raise AssertionError("mpirun is installed, but cupper was built without MPI's headers")

    def setUp(self):
        super().setUp()
        self.user = {}
        self.program = shutil.copy(CUPPER, self.scratch)
        self.hand_over()

    def hand_over(self):
        if os.geteuid() == 0:  # mpirun is not for root
            nobody = pwd.getpwnam("nobody")
            self.user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.scratch, *self.scratch.rglob("*")):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)

    def mpirun(self, *words):
        return self.spawn([*MPIRUN, *words], {"HOME": self.scratch, "XDG_CACHE_HOME": self.scratch / "cache"},
                          **self.user)


@unittest.skipUnless(shutil.which("mpirun"), "needs Open MPI")
class Ranks(RanksTest):
    def ranks(self, count, *words):
        return ["-n", str(count), self.program, *self.arguments(*words)]

    def check_on_four(self, *words, status):
        output = self.finish(self.mpirun(*self.ranks(4, *words)), status)
        return {**self.result(), "output": output}

    def test_finds_all_errors(self):
        for workers, program, errors in ((1, FAULTY, FAULTY_ERRORS), (2, RACY, RACY_ERRORS)):
            with self.subTest(program):
                result = self.check_on_four("-j", workers, "--search", "dfs", "--keep-going", *program, status=1)
                self.assertEqual((errors_of(result), result.get("reason")), (errors, None))
        self.cupper("replay", result["errors"][0]["replay"], status=1)

    def test_enters_every_state_and_reports_once(self):
        result = self.check_on_four(*SOUND, status=0)
        self.assertEqual(result["output"].count("no errors"), 1)
        self.assertGreaterEqual(result["statistics"]["states"], self.check(*SOUND, status=0)["statistics"]["states"])

    def test_finds_a_hang_and_invents_none(self):
        self.assertEqual(self.check_on_four("--search", "dfs", *HANGS, status=1)["errors"][0]["kind"], "hang")
        self.assertIn("sequential consistency",
                      self.check_on_four("--memory-model", "sc", *NEVER_HANGS, status=0)["assumptions"])

    def test_a_race_counts_whichever_rank_meets_it(self):
        classes = self.compile(test_memory_model.LATE_RACE)
        for path in (classes, *classes.rglob("*")):
            path.chmod(0o755)
        error, = self.check_on_four("--search", "dfs", "-cp", classes, "LateRace", status=1)["errors"]
        self.assertEqual(error["to_mend"], ["`ready` is not volatile"])

    def test_hunts(self):
        self.assertLessEqual(errors_of(self.check_on_four("--search", "random", *FAULTY, status=1)), FAULTY_ERRORS)

    def test_all_see_one_environment(self):
        self.check_on_four("Surroundings", status=0)

    def test_counters_are_not_split(self):
        result = self.check_on_four("--search", "dfs", "--show-output", "LateCounter", status=0)
        self.assertIn("all counted", result["output"])

    def test_goes_on_at_the_memory_limit(self):
        self.assertIn("went on with", self.check_on_four("--memory-limit", "2M", *TOO_LONG, status=3)["reason"])

    def test_rank_0_does_what_cannot_be_shared(self):
        self.assertIn("searches alone", self.check_on_four("--search", "bfs", "Lattice", 3, 5, 0, status=0)["output"])

    def test_refuses_ranks_that_differ(self):
        process = self.mpirun(*self.ranks(3, *SOUND), ":", *self.ranks(1, "--races", *SOUND))
        self.assertIn("on rank 3, the target or the options are not those of rank 0", self.finish(process, 2))

    def start_saving(self, *words):
        """Gives mpirun and the processes of the ranks, once they have made a checkpoint together."""
        before = self.version_of("saved")
        process = self.mpirun(*self.ranks(4, "--checkpoint", "saved", "--checkpoint-interval", 0.05, "--resume", *words))
        self.wait_for(lambda: self.version_of("saved") != before)
        return process, sorted(children(process.pid), key=lambda child: next(
            pair for pair in Path(f"/proc/{child}/environ").read_bytes().split(b"\0") if b"WORLD_RANK=" in pair))

    def test_sigterm_to_a_rank_saves(self):
        process, ranks = self.start_saving(*TOO_LONG)
        os.kill(ranks[2], signal.SIGTERM)
        self.assertIn("the search is saved", self.finish(process, 3))

    def test_a_lost_rank_is_not_ok(self):
        for rank, whole in ((2, True), (2, False), (0, False)):
            with self.subTest(rank=rank, whole=whole):
                process, ranks = self.start_saving(*TOO_LONG)
                os.kill(ranks[rank] if whole else children(ranks[rank])[0], signal.SIGKILL)
                self.assertNotIn("no errors", self.finish(process, 128 + signal.SIGKILL if whole else 3))

    def test_resumes_after_a_lost_rank(self):
        words = ["--search", "dfs", "--keep-going", "Lattice", 14, 200003, 10000]
        process, ranks = self.start_saving(*words)
        os.kill(ranks[1], signal.SIGKILL)
        self.finish(process, 128 + signal.SIGKILL)
        result = self.check_on_four("--checkpoint", "saved", "--checkpoint-interval", 0.2, "--resume", *words, status=1)
        self.assertIn("going on from", result["output"])
        self.assertEqual((errors_of(result), result.get("reason")), (set(range(9999, 200003, 10000)), None))
