"""`--time-limit` and `--memory-limit` hold for a whole run, and no error is lost to them."""
import json
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import BUILD, CUPPER, ENVIRONMENT, CupperTest

IS_SANITIZED = "address" in BUILD.name or "thread" in BUILD.name
PATIENCE_SECONDS = 60

PROGRAMS = {
    # The path to its error has four transitions for each round.
    "LongPath.java": """
public class LongPath {
    static int count;
    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[0]);
        Runnable work = () -> { for (int i = 0; i < rounds; i++) count++; };
        Thread first = new Thread(work), second = new Thread(work);
        first.start(); second.start(); first.join(); second.join();
        assert count == 2 * rounds : "lost";
    }
}""",
    "Wordy.java": """
public class Wordy extends RuntimeException {
    Wordy() { super("as made"); }
    public String getMessage() {
        byte[] one = new byte[1 << 22], other = new byte[1 << 22];
        while (true) System.arraycopy(one, 0, other, 0, one.length);
    }
    public static void main(String[] args) { throw new Wordy(); }
}""",
    # With a second argument it fails for the input 0. The rest is one step that takes hours, or all memory.
    "Stuck.java": """
import java.util.*;
public class Stuck {
    public static void main(String[] args) throws Exception {
        if (args.length > 1 && System.in.read() == 0) throw new IllegalStateException("first");
        List<byte[]> kept = new ArrayList<>();
        byte[] one = new byte[1 << 22], other = new byte[1 << 22];
        while (args[0].equals("memory")) kept.add(one.clone());
        for (long round = 0; round >= 0; round++) System.arraycopy(one, 0, other, 0, one.length);
    }
}""",
}


def children_of(parent):
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            if f"\nPPid:\t{parent}\n" in status.read_text():
                found.append(int(status.parent.name))
        except OSError:
            pass  # it has ended meanwhile
    return found


class LimitTest(CupperTest):
    def setUp(self):
        super().setUp()
        self.compile(PROGRAMS)

    def start(self, command, *words):
        launch = [] if command == "replay" else ["-j", "1", "-cp", "classes"]
        memory = [] if "--memory-limit" in words else ["--memory-limit", "2G"]
        with open(self.scratch / "output", "w") as output:
            process = subprocess.Popen([CUPPER, command, "--json", "result.json", *launch, *memory, *map(str, words)],
                                       cwd=self.scratch, env=ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=output,
                                       stderr=output)
        self.addCleanup(lambda: process.returncode is None and (process.kill(), process.wait()))
        return process

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
        return value

    def finish(self, process, status):
        """The JSON result, with the text and the peak of the largest process as two more members."""
        _, ending, usage = self.wait_for(lambda: (ended := os.wait4(process.pid, os.WNOHANG))[0] and ended)
        process.returncode = os.waitstatus_to_exitcode(ending)
        text = (self.scratch / "output").read_text()
        self.assertEqual(process.returncode, status, text[-2000:])
        return {**json.loads((self.scratch / "result.json").read_text()), "text": text, "mebibytes": usage.ru_maxrss >> 10}

    def outcome(self, *words, status):
        return self.finish(self.start(*words), status)

    def assert_within(self, result, mebibytes):
        if not IS_SANITIZED:
            self.assertLess(result["mebibytes"], 1.1 * mebibytes)


class LongTraces(LimitTest):
    def test_each_report_says_that_the_trace_is_abridged(self):
        result = self.outcome("check", "--memory-limit", "256M", "--html", "page.html", "LongPath", 30000, status=1)
        error = result["errors"][0]
        steps = len(json.loads((self.scratch / error["replay"]).read_text())["steps"])
        note = f"the trace is abridged: {error['omitted_transitions']} of its {steps} transitions are left out"
        self.assertEqual(error["message"], "lost")
        self.assertIn(note, result["text"])
        self.assertIn("throws AssertionError", result["text"])
        self.assertIn(note, (self.scratch / "page.html").read_text())
        self.assert_within(result, 256)

        again = self.outcome("replay", "--memory-limit", "128M", "--html", "page.html", error["replay"], status=1)
        self.assertEqual((again["errors"][0]["message"], again["statistics"]["transitions"]), ("lost", steps))
        self.assert_within(again, 128)

    def test_the_layout_of_jpf_numbers_transitions_across_the_gap(self):
        result = self.outcome("check", "--report", "jpf", "+report.console.property_violation=error,trace,output",
                              "LongPath", 30000, status=1)
        error = result["errors"][0]
        steps = len(json.loads((self.scratch / error["replay"]).read_text())["steps"])
        for text in (f"- {error['omitted_transitions']} transitions left out", "transition #0 ", f"transition #{steps - 1} ",
                     "note: the trace is abridged", "transitions is left out]"):
            self.assertIn(text, result["text"])

    def test_a_short_trace_is_whole(self):
        result = self.outcome("check", "LongPath", 100, status=1)
        self.assertFalse({"omitted_transitions", "cut_short"} & set(result["errors"][0]))
        self.assertNotIn("note:", result["text"])

    def test_a_replay_that_runs_out_of_time_is_incomplete(self):
        file = self.outcome("check", "LongPath", 2, status=1)["errors"][0]["replay"]
        replay = json.loads((self.scratch / file).read_text())
        replay["launch"].update(main_class="Stuck", arguments=["time"])
        result = self.outcome("replay", "--time-limit", 0.5, self.write("stuck.replay", json.dumps(replay)), status=3)
        self.assertEqual(result["reason"], "the time limit of 0.5 s was reached before the replay came to its error")


class Describing(LimitTest):
    def assert_cut_short(self, result, cause):
        error, = result["errors"]
        self.assertEqual((error["exception"], error["message"], error["cut_short"]), ("Wordy", "as made", cause))
        self.assertIn("at Wordy.main(Wordy.java:8)", result["text"])
        self.assertIn(f"note: the error is described only in part: {cause}", result["text"])
        self.assertTrue((self.scratch / error["replay"]).is_file())

    def test_the_programs_own_message_obeys_the_time_limit(self):
        for command in ("check", "explore"):
            with self.subTest(command):
                result = self.outcome(command, "--time-limit", 3, "Wordy", status=1)
                self.assert_cut_short(result, "the time limit of 3 s was reached")
                again = self.outcome("replay", "--time-limit", 3, result["errors"][0]["replay"], status=1)
                self.assert_cut_short(again, "the time limit of 3 s was reached")

    def test_an_interrupt_keeps_the_error(self):
        process = self.start("check", "Wordy")
        self.wait_for((self.scratch / "cupper-out/error-1.replay").exists)
        # A signal that comes before the describing only stops the search.
        self.wait_for(lambda: process.terminate() or time.sleep(1) or (self.scratch / "result.json").exists())
        self.assertEqual(process.wait(), 1)
        error, = json.loads((self.scratch / "result.json").read_text())["errors"]
        self.assertEqual((error["exception"], error["cut_short"]), ("Wordy", "the search was interrupted"))

    def test_an_error_that_cannot_be_recorded_is_still_one(self):
        self.outcome("check", "LongPath", 2, status=1)  # writes the boot image, which is larger
        done = self.execute("prlimit", "--fsize=100000", CUPPER, "check", "-j", 1, "--memory-limit", "2G", "--json",
                            "result.json", "--html", "page.html", "-cp", "classes", "LongPath", 5000, status=1)
        error, = json.loads((self.scratch / "result.json").read_text())["errors"]
        self.assertEqual(error["kind"], "exception")
        self.assertNotIn("replay", error)
        self.assertIn("described only in part", done.stdout)


class Supervision(LimitTest):
    def test_one_endless_step_ends_at_the_time_limit(self):
        for command in ("check", "explore"):
            with self.subTest(command):
                result = self.outcome(command, "--time-limit", 1, "Stuck", "time", status=3)
                self.assertIn("the time limit of 1 s was reached", result["reason"])

    @unittest.skipIf(IS_SANITIZED, "the sanitizers need more memory than any such limit")
    def test_one_greedy_step_ends_at_the_memory_limit(self):
        for command in ("check", "explore"):
            with self.subTest(command):
                result = self.outcome(command, "--memory-limit", "300M", "Stuck", "memory", status=3)
                self.assertRegex(result["reason"], "the memory limit of 300 MiB|a guest heap of more than 300 MiB")
                self.assert_within(result, 300)

    @unittest.skipIf(IS_SANITIZED, "the sanitizers need more memory than any such limit")
    def test_memory_that_no_search_counts_is_watched_too(self):
        file = self.outcome("check", "LongPath", 2, status=1)["errors"][0]["replay"]
        replay = json.loads((self.scratch / file).read_text())
        replay["launch"].update(main_class="Stuck", arguments=["memory"])
        result = self.outcome("replay", "--memory-limit", "400M", self.write("greedy.replay", json.dumps(replay)), status=3)
        self.assertIn("the memory limit of 400 MiB was reached", result["reason"])
        self.assert_within(result, 400)

    def test_a_killed_exploration_is_incomplete(self):
        # Other children come first: one makes the JDK's image if there is none, and one ends before the folder is made.
        self.outcome("explore", "--out", "first", "--stdin", "--size", 1, "Stuck", "time", "input", status=1)
        process = self.start("explore", "Stuck", "time")
        self.wait_for((self.scratch / "cupper-out").exists)
        os.kill(self.wait_for(lambda: children_of(process.pid))[0], signal.SIGKILL)
        self.assertIn("the search was ended by a signal", self.finish(process, 3)["reason"])

    def test_a_killed_exploration_keeps_its_errors(self):
        process = self.start("explore", "--keep-going", "--stdin", "--size", 1, "Stuck", "time", "input")
        self.wait_for((self.scratch / "cupper-out/CrashesTest.java").exists)
        os.kill(children_of(process.pid)[0], signal.SIGKILL)
        result = self.finish(process, 1)
        error, = result["errors"]
        self.assertEqual((error["message"], error["stdin"]), ("first", "cupper-out/crashes/1.stdin"))
        self.assertNotIn("cut_short", error)
        self.assertIn("the search was ended by a signal", result["reason"])
        self.outcome("replay", error["replay"], status=1)
