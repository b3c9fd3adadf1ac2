"""Calls that overlap on a connection have the same outcomes with and without the short cuts."""
import re

from support import JDKS, ROOT, CupperTest, compile

# Arguments of Calls.java.
SCENARIOS = (
    ("sockets", "a.write a.close", "b.read b.write b.write"),
    ("sockets", "a.write b.read", "b.close"),
    ("sockets", "accept", "connect stopListening"),
    ("channels", "b.write", "b.unblock b.shutdownOutput"),
    ("channels", "b.read", "a.write interrupt"),
    ("selector", "select b.read", "wakeup a.write"),
    ("selector", "wantWrite selectNow", "cancel closeSelector"),
)


class Network(CupperTest):
    def outcomes(self, home, scenario, *options):
        done = self.cupper("check", "-j", 1, "--java-home", home, "--show-output", *options, "-cp",
                           compile([ROOT / "tests/e2e/network/Calls.java"]), "Calls", *scenario, status=0)
        return set(re.findall(r"^outcome .*", done.stdout, re.M))

    def test_short_cuts_lose_no_outcome(self):
        for release, home in JDKS.items():
            for scenario in SCENARIOS:
                with self.subTest(scenario, jdk=release):
                    wanted = self.outcomes(home, scenario, "--no-policies", "--no-sleep-sets")
                    self.assertGreater(len(wanted), 1)
                    self.assertEqual(self.outcomes(home, scenario), wanted)
