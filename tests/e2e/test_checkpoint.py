"""`--checkpoint` and `--resume`."""
import random
import signal
import struct
import time

from long_searches import (FAULTY, FAULTY_ERRORS, HANGS, RACY, RACY_ERRORS, SOUND, SOURCES, TOO_LONG, LongSearchTest,
                           errors_of)

OFTEN = ["--checkpoint", "saved", "--checkpoint-interval", 0.01]
RESUME = ["--checkpoint", "saved", "--resume"]
KILLS = 6


class Checkpoint(LongSearchTest):
    def stop_after_a_save(self, *words, delay=0, how=signal.SIGKILL):
        before = self.version_of("saved")
        process = self.start(*OFTEN, "--resume", *words)
        self.wait_for(lambda: self.version_of("saved") != before or process.poll() is not None)
        time.sleep(delay)
        process.send_signal(how)
        return process.communicate()[1]

    def survive_kills(self, *words, status):
        moments = random.Random(7)
        notes = [self.stop_after_a_save("-j", moments.choice((1, 2, 3)), *words, delay=moments.uniform(0, 0.04) * kill)
                 for kill in range(KILLS)]
        self.assertIn("going on from saved", "".join(notes))
        self.assertNotIn("starts again", "".join(notes))
        return self.check(*RESUME, *words, status=status)

    def test_no_state_is_lost_or_repeated_by_kills(self):
        states = self.check(*SOUND, status=0)["statistics"]["states"]
        self.assertEqual(self.survive_kills(*SOUND, status=0)["statistics"]["states"], states)

    def test_no_error_is_lost_by_kills(self):
        for program, errors in ((FAULTY, FAULTY_ERRORS), (RACY, RACY_ERRORS)):
            with self.subTest(program):
                (self.scratch / "saved").unlink(missing_ok=True)
                result = self.survive_kills("--keep-going", *program, status=1)
                self.assertEqual((errors_of(result), result.get("reason")), (errors, None))
                self.cupper("replay", result["errors"][0]["replay"], status=1)

    def test_no_hang_is_lost_by_kills(self):
        self.assertEqual(self.survive_kills("--search", "dfs", *HANGS, status=1)["errors"][0]["kind"], "hang")

    def test_sigterm_and_the_time_limit_save(self):
        self.assertIn("the search is saved", self.stop_after_a_save(*TOO_LONG, how=signal.SIGTERM))
        stopped = self.result()
        self.assertIn("the search was interrupted", stopped["reason"])
        later = self.check(*RESUME, "--time-limit", 0.3, *TOO_LONG, status=3)
        self.assertIn(f"after {stopped['statistics']['states']} states", later["stderr"])
        self.assertIn("the search is saved", later["stderr"])

    def test_a_hoisted_initialiser_that_makes_garbage_leads_to_the_same_first_state(self):
        self.compile({"Litter.java": """
            public class Litter {
                static volatile int mixed;
                static class Table {
                    static final Object[] KEPT = new Object[300];
                    static { for (int i = 0; i < KEPT.length; i++) KEPT[i] = new int[] {new byte[1 << 18].length}; }
                }
                public static void main(String[] args) {
                    Runnable mixes = () -> { for (int i = 0; i < 40; i++) mixed = mixed * 3 + Table.KEPT.length; };
                    for (int i = 0; i < 5; i++) new Thread(mixes).start();
                }
            }"""})
        self.stop_after_a_save("-j", 1, "Litter", delay=1, how=signal.SIGTERM)
        self.assertIn("going on from saved", self.stop_after_a_save("-j", 1, "Litter"))

    def test_a_finished_search_gives_its_verdict_again(self):
        for program, status in ((["Lattice", 3, 5, 0], 0), (["Lattice", 3, 5, 5], 1)):
            first = self.check("--checkpoint", "saved", *program, status=status)
            again = self.check(*RESUME, *program, status=status)
            self.assertIn("had finished", again["stderr"])
            self.assertEqual(again.get("errors"), first.get("errors"))

    def refusal(self, *words):
        before = (self.scratch / "saved").read_bytes()
        message = self.check(*words, status=2)["stderr"]
        self.assertEqual((self.scratch / "saved").read_bytes(), before)
        return message

    def test_refuses_changed_classes(self):
        self.check("-j", 3, "--checkpoint", "saved", "--keep-going", *FAULTY, status=1)
        source = next(path for path in SOURCES if path.name == "Lattice.java").read_text()
        self.compile({"Lattice.java": source.replace("toString(place)", "toString(-place)")})
        self.assertIn("class Lattice$Last has changed", self.refusal(*RESUME, "--keep-going", *FAULTY))
        (self.scratch / "classes/Lattice$Last.class").unlink()
        self.assertIn("class Lattice$Last is gone", self.refusal(*RESUME, "--keep-going", *FAULTY))

    def test_refuses_another_request(self):
        self.stop_after_a_save(*TOO_LONG)
        self.assertIn('another value of "arguments"', self.refusal(*RESUME, *SOUND))
        self.assertIn('another value of "races"', self.refusal(*RESUME, "--races", *TOO_LONG))
        self.assertIn("add --resume, or delete it", self.refusal("--checkpoint", "saved", *TOO_LONG))

    def test_refuses_damaged_files(self):
        self.stop_after_a_save(*TOO_LONG)
        whole = (self.scratch / "saved").read_bytes()
        middle, magic = len(whole) // 2, b"cupper checkpoint\n"
        for content, message in ((whole[:-1], "damaged or cut short"), (magic, "damaged or cut short"),
                                 (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1:], "damaged"),
                                 (magic + struct.pack("=Q", 2), "has format 2"), (b"notes\n", "is not a checkpoint")):
            self.write("saved", content)
            self.assertIn(message, self.refusal(*RESUME, *TOO_LONG))
            self.assertIn(message, self.refusal("--checkpoint", "saved", *TOO_LONG))

    def test_a_failed_save_keeps_the_last(self):
        self.stop_after_a_save(*SOUND)
        before = (self.scratch / "saved").read_bytes()
        (self.scratch / "saved.part").unlink(missing_ok=True)
        (self.scratch / "saved.part").mkdir()
        self.assertIn("no checkpoint was saved", self.check(*OFTEN, "--resume", *SOUND, status=0)["stderr"])
        self.assertEqual((self.scratch / "saved").read_bytes(), before)

    def test_other_surroundings_start_again(self):
        self.stop_after_a_save(*SOUND)
        (self.scratch / "classes").rename(self.scratch / "moved")
        before = (self.scratch / "saved").read_bytes()
        self.assertIn("the search starts again", self.check(*RESUME, "-cp", "moved", *SOUND, status=0)["stderr"])
        self.assertEqual((self.scratch / "saved.old-1").read_bytes(), before)

    def test_goes_on_with_more_memory(self):
        states = self.check(*SOUND, status=0)["statistics"]["states"]
        self.check(*OFTEN, "--memory-limit", "2M", *SOUND, status=3)
        result = self.check(*RESUME, *SOUND, status=0)
        self.assertIn("going on from", result["stderr"])
        self.assertEqual(result["statistics"]["states"], states)

    def test_options_need_a_file(self):
        self.assertIn("--resume needs --checkpoint", self.check("--resume", *SOUND, status=2)["stderr"])
