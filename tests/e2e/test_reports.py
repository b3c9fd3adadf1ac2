"""How errors are shown: the short report, on a terminal and off one."""
import json
import os
import pty
import re
import signal
import subprocess

from support import CUPPER, ENVIRONMENT, JDK, CupperTest

MARKUP = "</script><img src=x onerror='window.ran=1'><!--"
PROGRAMS = {"shop/Bank.java": """package shop;

import gov.nasa.jpf.vm.Verify;

public class Bank {
    static class Account {
        int balance = 100;

        synchronized void deposit(int amount) { balance += amount; }

        synchronized void transfer(Account to, int amount) {
            balance -= amount;
            to.deposit(amount);
        }
    }

    public static void main(String[] args) throws Exception {
        Account one = new Account(), other = new Account();
        switch (args[0]) {
            case "deadlock" -> {
                new Thread(() -> one.transfer(other, 10), "teller").start();
                other.transfer(one, 20);
            }
            case "lost" -> {
                Thread teller = new Thread(() -> one.balance += 1, "teller");
                teller.start();
                one.balance += 2;
                teller.join();
                assert one.balance == 103 : one.balance;
            }
            case "markup" -> new Thread(() -> Integer.parseInt("MARKUP\\033[2J"), "MARKUP").start();
            case "endless" -> { for (long i = 0; i >= 0; i += Verify.getInt(1, 2)) {} }
            default -> {}
        }
    }
}
""".replace("MARKUP", MARKUP)}


class ReportTest(CupperTest):
    def setUp(self):
        super().setUp()
        self.compile(PROGRAMS)
        self.write("src/shop/Bank.java", PROGRAMS["shop/Bank.java"])

    def check(self, case, *options, status=1):
        return self.cupper("check", "-j", "1", "-cp", "classes", *options, "shop.Bank", case, status=status).stdout


class Short(ReportTest):
    def test_deadlock_names_holders(self):
        report = self.check("deadlock")
        self.assertRegex(report, r"main +holds (\S+) and wants (\S+), held by teller\n( +at .*\n)+ +teller +holds \2 and wants \1, held by main")
        self.assertNotIn("\033", report)
        self.assertNotIn(".balance =", report)

    def test_lost_update_shows_values_in_few_switches(self):
        report = self.check("lost")
        self.assertEqual(len(re.findall(r"reads \S+\.balance = 100\b", report)), 2, report)
        self.assertLessEqual(len(re.findall(r"(?m)^  (main|teller) ", report)), 4, report)
        self.assertIn("one.balance += 2;", report)

    def test_an_unfinished_search_names_where_it_branched(self):
        classes = self.compile({"Crowd.java": """public class Crowd {
            static volatile long mixed, once;
            public static void main(String[] args) {
                for (int t = 1; t <= 6; t++) {
                    int own = t;
                    new Thread(() -> {
                        for (int i = 0; i < Integer.parseInt(args[0]); i++)
                            mixed = mixed * 31 + own;
                        once = own;
                    }).start();
                }
            }
        }"""})
        for workers in (1, 2):
            done = self.cupper("check", "--time-limit", 1, "-j", workers, "--json", "result.json", "-cp", classes, "Crowd", 50,
                               status=3)
            self.assertRegex(done.stdout, r"branched most at\n +\d+%  Crowd\.lambda\S+\(Crowd\.java:8\)\n")
            self.assertRegex(done.stdout.splitlines()[-1], "^incomplete: ")
            lines = json.loads((self.scratch / "result.json").read_text())["branching"]
            self.assertEqual((lines[0]["class"], lines[0]["file"], lines[0]["line"]), ("Crowd", "Crowd.java", 8))
            self.assertLessEqual(len(lines), 5)
            self.assertLessEqual(sum(line["share"] for line in lines), 1.001)
        self.assertNotIn("branched", self.cupper("check", "-cp", classes, "Crowd", 0, status=0).stdout)

    def test_jdk_frames_are_folded_and_text_stays_text(self):
        report = self.check("markup")
        self.assertRegex(report, r"\.\.\. \d JDK frames\n +at shop.Bank")
        self.assertIn(r"\u001b[2J", report)
        self.assertNotIn("\033", report)

    def test_replay_notices_changed_classes(self):
        self.check("lost")
        self.compile({"shop/Bank.java": PROGRAMS["shop/Bank.java"].replace("+= 2", "+= 3")})
        self.assertRegex(self.cupper("replay", "cupper-out/error-1.replay", status=2).stderr, "shop.Bank.* changed")


class Targets(ReportTest):
    LINE = "one.balance += 2;"

    def test_sources_are_found_in_maven_and_gradle_projects(self):
        (self.scratch / "src/shop").rename(self.scratch / "aside")
        for project, output, kind in (("maven", "target/classes", "main"), ("gradle", "build/classes/java/test", "test")):
            self.write(f"{project}/src/{kind}/java/shop/Bank.java", PROGRAMS["shop/Bank.java"])
            for path in self.scratch.glob("classes/shop/*.class"):
                self.write(f"{project}/{output}/shop/{path.name}", path.read_bytes())
            self.assertIn(self.LINE, self.check("lost", "-cp", f"{project}/{output}"))
        self.assertNotIn(self.LINE, self.check("lost"))
        self.execute(JDK / "bin/jar", "cfe", "maven/target/bank.jar", "shop.Bank", "-C", "classes", ".", status=0)
        self.assertIn(self.LINE, self.cupper("check", "maven/target/bank.jar", "lost", status=1).stdout)

    def test_source_file_brings_its_neighbours(self):
        self.write("src/shop/Main.java", '\ufeffpackage shop;\r\nclass Main { public static void main(String[] args) '
                   'throws Exception { Bank.main(args); } }\r\n')
        settings = {"env": {"XDG_CACHE_HOME": self.scratch / "cache"}}
        self.assertIn(self.LINE, self.cupper("check", "src/shop/Main.java", "lost", status=1, **settings).stdout)
        self.write("src/shop/Bank.java", PROGRAMS["shop/Bank.java"].replace("== 103", "> 100"))
        self.cupper("check", "src/shop/Main.java", "lost", status=0, **settings)
        self.write("src/shop/Bank.java", "class {")
        self.assertIn("does not compile", self.cupper("check", "src/shop/Main.java", status=2, **settings).stderr)


class Terminal(ReportTest):
    def on_terminal(self, case, *options, interrupt_at=None, **variables):
        ours, theirs = pty.openpty()
        environment = {**ENVIRONMENT, "TERM": "xterm", "NO_COLOR": "", **variables}
        with subprocess.Popen([CUPPER, "check", "-j", "1", "--time-limit", "60", "-cp", "classes", *options,
                               "shop.Bank", case],
                              cwd=self.scratch, env=environment, stdout=theirs, stderr=theirs) as process:
            os.close(theirs)
            shown = b""
            with open(ours, "rb", buffering=0) as terminal, self.assertRaises(OSError):  # how a terminal ends
                while True:
                    shown += terminal.read(4096)
                    if interrupt_at and interrupt_at in shown:
                        process.send_signal(signal.SIGINT)
                        interrupt_at = None
        return process.returncode, shown.decode()

    def test_colour(self):
        self.assertIn("\033[1;31merror: ", self.on_terminal("lost")[1])
        self.assertNotIn("\033[1", self.on_terminal("lost", NO_COLOR="1")[1])

    def test_progress_and_interrupt(self):
        status, shown = self.on_terminal("endless", interrupt_at=b" states")
        self.assertEqual(status, 3, shown)
        self.assertRegex(shown, r"\r\033\[K\d+ s: \d+ states")
        self.assertRegex(shown, r"incomplete.*the search was interrupted.*\(\d+ states")
        shown = self.on_terminal("endless", "--report", "jpf", interrupt_at=b" states")[1]
        self.assertRegex(shown, r"\r\033\[K\s+=+ search constraint\s+the search was interrupted")
