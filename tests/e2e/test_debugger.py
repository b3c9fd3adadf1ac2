"""`cupper replay --debug`, as the JDK's JDI, jdb and a bare socket see it. DEBUGGER_JDK=21 picks another JDK."""
import os
import queue
import re
import socket
import struct
import subprocess
import threading
from pathlib import Path

from support import CUPPER, ENVIRONMENT, JARS, JDK, JDKS, QUICK_JVM, ROOT, CupperTest, compile

SOURCES = ROOT / "tests/e2e/debugger"
HOME = JDKS[int(os.environ["DEBUGGER_JDK"])] if "DEBUGGER_JDK" in os.environ else JDK
JUNIT = [JARS / f"junit-{name}.jar" for name in ("jupiter-api", "jupiter-engine", "platform-engine", "platform-launcher")]
LIMITS = ["--memory-limit", "2G"]
PATIENCE = 120


def classes():
    return compile(sorted(SOURCES.glob("*.java")), home=HOME, class_path=JUNIT)


class Debugging(CupperTest):
    def record(self, *target, command="check"):
        path = ":".join(map(str, [classes(), *JUNIT]))
        self.cupper(command, "-j", "1", *LIMITS, "--java-home", HOME, "-cp", path, *target, status=1)
        self.replay = next((self.scratch / "cupper-out").rglob("*.replay"))

    def spawn(self, *command, **settings):
        process = subprocess.Popen([str(word) for word in command], cwd=self.scratch, env=ENVIRONMENT, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **settings)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def listen(self, *command):
        self.debuggee = self.spawn(*command, stdin=subprocess.DEVNULL)
        line = self.debuggee.stdout.readline()
        self.assertRegex(line, r"^Listening for transport dt_socket at address: \d+\n")
        self.port = int(line.split()[-1])

    def start(self, *options):
        self.listen(CUPPER, "replay", *LIMITS, "--debug", "0", *options, self.replay)

    def finish(self):
        """Whatever the debugger has done, the replay ends in its error."""
        self.output = self.debuggee.stdout.read()
        self.assertEqual(self.debuggee.wait(PATIENCE), 1, self.output)

    def probe(self, script, main):
        done = self.execute(HOME / "bin/java", *QUICK_JVM, "-cp", classes(), "Probe", self.port, script,
                            SOURCES / f"{main}.java", status=0)
        self.finish()
        return done.stdout.splitlines()

    def debug(self, script, main, *options):
        self.start(*options)
        return self.probe(script, main)


class LikeJava(Debugging):
    def compare(self, script, least_lines, apart_from=None):
        self.listen(HOME / "bin/java", *QUICK_JVM, "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0",
                    "-cp", classes(), "Tour")
        expected = self.probe(script, "Tour")
        self.assertGreaterEqual(len(expected), least_lines)
        self.record("Tour")
        seen = self.debug(script, "Tour")
        self.assertEqual(*([line for line in lines if not apart_from or apart_from not in line] for lines in (seen, expected)))

    def test_step_into(self):
        self.compare("linesInto", 100)

    def test_step_over(self):
        # HotSpot misses the line of a `catch` when it steps over the call that throws.
        self.compare("linesOver", 20, apart_from="Tour.main:87@")

    def test_step_by_bytecodes(self):
        self.compare("bytecodes", 300)

    def test_counts_step_out_and_deferred_breakpoint(self):
        self.compare("countsAndOut", 5)

    def test_method_field_and_exception_events(self):
        self.compare("events", 30)

    def test_types_values_monitors_and_calls(self):
        self.compare("data", 30)


class AlongTheSchedule(Debugging):
    def test_nothing_changes_the_run(self):
        self.record("Tour")
        refused = "UnsupportedOperationException"
        self.assertEqual(self.debug("changes", "Tour"), [
            *[refused] * 4, f"{refused} false false", "99 99", '"[n0, n1, n2, extra]" false',
            'a java.lang.IllegalStateException "cupper: this call would end the program"', '3 "[n0, n1, n2, held]" true'])
        plain = self.cupper("replay", "--show-output", self.replay, status=1).stdout
        self.assertEqual(self.output.splitlines()[:-1], plain.splitlines()[:-1])  # the last line has the time

    def test_drop_frame_goes_back_in_time(self):
        self.record("Lost")
        lines = self.debug("dropFrame", "Lost")
        self.assertEqual(lines[0], "InvalidStackFrameException")
        self.assertRegex(lines[1], r"^\[\w+ reads 0, \w+ reads 0, \w+ writes 1, \w+ writes 1\] 1$")
        self.assertEqual(lines[2:], ["[main:20] 0 true [main]", *lines[1:3], "[main:20] [main] true", "undone: true",
                                     "again: true", "a java.lang.AssertionError [main:21] 1"])
        self.assertEqual(self.output.count("joined\n"), 1)

    def test_ids_and_idle_locals_follow_the_collector(self):
        self.record("Churn")
        self.assertEqual(self.debug("moves", "Churn"), [
            line for n in (1, 2) for line in (f"[-{n}] true [{n}] true true", "true", f"[-{n}] true")])

    def test_step_out_of_a_reflective_call(self):
        self.record("Ends", "reflection")
        self.assertEqual(self.debug("outOfReflection", "Ends"), ["true [main:22]"])

    def test_instance_filter(self):
        self.record("Churn")
        self.assertEqual(self.debug("instances", "Churn"), ["1", "1"])

    def test_breakpoint_on_switches(self):
        self.record("Lost")
        self.assertEqual(self.debug("switches", "Lost")[:2], ['a cupper.debug.ThreadSwitch "from main to other" other true',
                                                              'a cupper.debug.ThreadSwitch "from other to main" main true'])

    def test_resuming_one_thread_after_a_stop_that_was_not_asked_for(self):
        self.record("Lost")
        self.assertEqual(self.debug("threadByThread", "Lost", "--stop-at-switches"), [
            "a cupper.debug.ThreadSwitch other", "a cupper.debug.ThreadSwitch main", "a java.lang.AssertionError main"])

    def test_suspending_one_thread(self):
        self.record("Lost")
        lines = self.debug("oneThread", "Lost")
        self.assertCountEqual([lines[0], lines[3]], ["main [seen=0] a Lost", "other [seen=0] a Lost"])
        self.assertEqual(lines[1:3], ["IncompatibleThreadStateException", "true"])

    def test_stale_read(self):
        self.record("Stale")
        self.assertEqual(self.debug("stale", "Stale"), ["0 0 true"])


class AtTheError(Debugging):
    def test_deadlock(self):
        self.record("Stuck")
        self.assertEqual(self.debug("deadlock", "Stuck"), [
            "a cupper.debug.Deadlock", "main main 3 take take:12 1 other 2 []", "waiter idle 4 wait await:23 0 null 0 [waiter]",
            "other main 3 take take:12 1 main 2 []", "main [main, other] [waiter]",
            '"[]" a java.lang.IllegalStateException "cupper: this call would have to wait for another thread" "[]"'])

    def test_stops_without_a_request(self):
        self.record("Tour")
        self.assertEqual(self.debug("unasked", "Tour"), ["[ExceptionEventImpl null, StepEventImpl null] [main:101] true"])

    def test_hang(self):
        self.record("Ends", "hang")
        self.assertRegex(self.debug("error", "Ends")[0], r'^a cupper.debug.Hang "no schedule ends the run" null \[main:2[78]\]')

    def test_race(self):
        self.record("--races", "Ends", "race")
        self.assertRegex(self.debug("error", "Ends")[0], r'^a cupper.debug.DataRace "with (main|other), on Ends.plain" null \[')

    def test_exit(self):
        self.record("Ends", "exit")
        self.assertEqual(self.debug("error", "Ends"), ['a cupper.debug.FailedExit "status 3" null [main:15]', "ended"])

    def test_exception_that_the_machine_makes(self):
        self.record("Ends", "initialiser")
        self.assertEqual(self.debug("error", "Ends"),
                         ["a java.lang.ExceptionInInitializerError null null [main:21]", '[args=["initialiser"], how="initialiser"]', "ended"])

    def test_junit(self):
        self.record("CounterTest")
        self.assertEqual(self.debug("test", "CounterTest"), [
            "check:9 [expected=2]",
            'a org.opentest4j.AssertionFailedError "expected: <2> but was: <1>" null [check:9, counts:18]', "ended"])

    def test_explore(self):
        self.record("Ends", "input", command="explore")
        self.assertEqual(self.debug("test", "Ends"), [
            "check:9 [number=1234]", "a java.lang.AssertionError null null [check:9, main:16]", "[number=1234]", "ended"])


class Jdb(Debugging):
    def attach(self):
        self.jdb = self.spawn(HOME / "bin/jdb", *(f"-J{flag}" for flag in QUICK_JVM), "-attach", f"127.0.0.1:{self.port}",
                              stdin=subprocess.PIPE)
        self.letters = queue.Queue()
        threading.Thread(target=self.pump, daemon=True).start()
        self.expect(r"VM Started:.*main\[1\] ")

    def pump(self):
        while chunk := os.read(self.jdb.stdout.fileno(), 4096):
            self.letters.put(chunk.decode())
        self.letters.put(None)

    def expect(self, pattern):
        text = ""
        while not re.search(pattern, text, re.S):
            try:
                chunk = self.letters.get(timeout=PATIENCE)
            except queue.Empty:
                chunk = None
            self.assertIsNotNone(chunk, f"{pattern} is not in {text}")
            text += chunk

    def type(self, command, answer, prompt=r".*\w\[1\] $"):
        """jdb answers some commands from another thread, and is ready only when it prompts."""
        self.jdb.stdin.write(command + "\n")
        self.jdb.stdin.flush()
        self.expect(answer + prompt)

    def test_session_on_a_source_file(self):
        self.write("Lost.java", (SOURCES / "Lost.java").read_text())
        self.cupper("check", "-j", "1", *LIMITS, "--java-home", HOME, "Lost.java", status=1)
        self.replay = "cupper-out/error-1.replay"
        self.start("--stop-at-switches")
        self.attach()
        self.type("stop at Lost:13", "Set breakpoint Lost:13")
        self.type("run", r'Breakpoint hit: "thread=main", Lost.race\(\), line=13')
        self.type("clear Lost:13", "Removed")
        self.type("step", r"Lost.increment\(\), line=6")
        self.type("next", r"line=7")
        self.type("locals", "seen = 0")
        self.type("cont", r'cupper.debug.ThreadSwitch \(uncaught\)"thread=other"')
        self.type("cont", r'cupper.debug.ThreadSwitch \(uncaught\)"thread=main"')
        self.type("print this.value", "this.value = 1")
        self.type("pop", "")
        self.type("print counter.value", "counter.value = 0")
        self.type("print other.getName().length()", r"length\(\) = 5")
        self.type("where", r"\[1\] Lost.race \(Lost.java:13\)\s+\[2\] Lost.main \(Lost.java:20\)")
        self.type("cont", r'ThreadSwitch \(uncaught\)"thread=other"')
        self.type("cont", r'ThreadSwitch \(uncaught\)"thread=main"')
        self.type("cont", r'java.lang.AssertionError \(uncaught\)"thread=main", Lost.main\(\), line=21')
        self.type("cont", "The application exited", prompt="")
        self.finish()


class BadInput(Debugging):
    def setUp(self):
        super().setUp()
        self.record("Lost")

    def connect(self, greeting=b"JDWP-Handshake"):
        self.socket = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        self.addCleanup(self.socket.close)
        self.socket.sendall(greeting)
        return self.receive(14)

    def receive(self, size):
        data = b""
        while len(data) < size and (chunk := self.socket.recv(size - len(data))):
            data += chunk
        return data

    def ask(self, command_set, command, data=b""):
        """The reply's error and data."""
        self.socket.sendall(struct.pack(">IIBBB", 11 + len(data), 7, 0, command_set, command) + data)
        while True:
            length, _, flags, error = struct.unpack(">IIBH", self.receive(11))
            data = self.receive(length - 11)
            if flags:
                return error, data

    def test_bad_commands_get_errors(self):
        self.start()
        self.connect()
        thread = self.ask(1, 4)[1][4:]
        self.assertEqual(self.ask(11, 1, thread), (0, b"\0\0\0\4main"))
        for expected, command_set, command, data in [
                (99, 77, 1, b""), (99, 1, 18, b"\0\0\0\0"), (99, 11, 14, thread + b"V"), (103, 11, 1, thread[:5]),
                (103, 1, 2, b"\x7f\xff\xff\xff"), (20, 9, 1, bytes(8)), (20, 9, 1, b"\xff" * 8), (21, 2, 1, thread),
                (20, 9, 1, struct.pack(">Q", int.from_bytes(thread, "big") + 2)), (506, 10, 1, thread), (508, 13, 1, thread),
                (30, 16, 3, thread + struct.pack(">Q", 99)), (503, 11, 6, thread + struct.pack(">ii", 5, 1)),
                (25, 9, 2, thread + b"\0\0\0\1" + bytes(8)), (102, 15, 1, b"\x4d\0\0\0\0\0"), (103, 15, 1, b"\2\0\0\0\0\0"),
                (512, 15, 1, b"\6\0\0\0\0\1\1\0\0\0\0")]:
            self.assertEqual(self.ask(command_set, command, data), (expected, b""), (command_set, command, data))
        # No command fails on arguments that are cut short, or meant for another.
        for command_set, command in ((s, c) for s in range(2, 19) for c in range(1, 20) if (s, c) != (11, 3)):
            for data in (b"", thread, thread * 4, thread + b"\xff" * 24):
                self.assertNotEqual(self.ask(command_set, command, data)[0], 113, (command_set, command, data))
        self.assertEqual(self.ask(1, 6), (0, b""))
        self.finish()

    def test_what_is_no_packet_ends_the_session(self):
        for length in (3, 0xffffffff):
            self.start()
            self.connect()
            self.socket.sendall(struct.pack(">IIBBB", length, 1, 0, 1, 1))
            self.finish()
            self.assertIn(f"the debugger sent a packet of length {length}", self.output)

    def test_wrong_handshake_and_lost_debugger(self):
        self.start()
        self.assertEqual(self.connect(b"GET / HTTP/1.0"), b"")
        self.assertEqual(self.connect(), b"JDWP-Handshake")
        self.socket.sendall(b"\0\0\0\x20\0")
        self.socket.close()
        self.finish()
        self.assertIn("made no JDWP handshake", self.output)
        self.assertIn("error: java.lang.AssertionError: lost", self.output)

    def test_listens_on_loopback_alone_and_obeys_a_signal(self):
        self.start()
        listeners = [line.split()[1] for name in ("tcp", "tcp6") if Path("/proc/net", name).exists()
                     for line in Path("/proc/net", name).read_text().splitlines() if line.split()[3] == "0A"]
        self.assertEqual([each for each in listeners if each.endswith(f":{self.port:04X}")], [f"0100007F:{self.port:04X}"])
        self.debuggee.terminate()
        self.assertEqual(self.debuggee.wait(PATIENCE), 3)

    def test_refusals(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            self.assertIn(f"cannot listen for a debugger on port {port}: Address already in use",
                          self.cupper("replay", "--debug", port, self.replay, status=2).stderr)
        self.assertIn("--debug", self.cupper("replay", "--debug", "65536", self.replay, status=2).stderr)
        self.assertIn("needs --debug", self.cupper("replay", "--stop-at-switches", self.replay, status=2).stderr)
        # A replay that does not lead to its error waits for nobody.
        self.replay.write_text(self.replay.read_text().replace('"exception"', '"deadlock"'))
        done = self.cupper("replay", "--debug", "0", self.replay, status=2)
        self.assertEqual((done.stdout, "went another way" in done.stderr), ("", True))
