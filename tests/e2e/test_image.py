"""The boot image is a cache: whatever happens to it or its folder, a run gives the same result."""
import os
import shutil
import subprocess
import unittest

import support
from support import CupperTest

SOURCES = {"Version.java": "public class Version { public static void main(String[] a) {"
                           ' System.out.println(String.format("%s", System.getProperty("java.vm.version"))); } }'}
NOBODY = 65534


class Image(CupperTest):
    def setUp(self):
        super().setUp()
        self.classes = self.compile(SOURCES)
        self.folder = self.scratch / "cache/cupper"
        self.environment = {**support.ENVIRONMENT, "XDG_CACHE_HOME": str(self.folder.parent)}

    def start(self, *options, program=support.CUPPER, **settings):
        return subprocess.Popen([program, "run", *options, "-cp", self.classes, "Version"], cwd=self.scratch, text=True,
                                env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **settings)

    def finish(self, process, warning=None):
        output, errors = process.communicate(timeout=120)
        self.assertEqual(process.returncode, 0, errors)
        self.assertRegex(output, r"\A\d\d[.\d]*\n\Z")
        self.assertRegex(errors, rf"\Acupper: warning: the boot image is not kept.*{warning}\n\Z" if warning else r"\A\Z")
        return output.strip()

    def version(self, *options, warning=None, **settings):
        return self.finish(self.start(*options, **settings), warning)

    def image(self):
        (image,) = self.folder.iterdir()
        return image

    def built_at(self):
        return self.image().stat().st_ctime_ns

    def test_it_is_built_once(self):
        self.version()
        first = self.built_at()
        self.version()
        self.assertEqual(self.built_at(), first)

    def test_first_runs_at_once(self):
        for process in [self.start() for _ in range(4)]:
            self.finish(process)
        kept = self.built_at()
        self.version()
        self.assertEqual(self.built_at(), kept)

    def test_damage_is_mended(self):
        damages = {
            "empty": lambda data: b"",
            "cut": lambda data: data[:len(data) // 2],
            "longer": lambda data: data + b"x",
            "header": lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:],
            "one bit": lambda data: data[:1 << 20] + bytes([data[1 << 20] ^ 1]) + data[(1 << 20) + 1:],
            "zeros": lambda data: data[:1 << 17] + bytes(len(data) - (1 << 17)),
        }
        self.version()
        for name, damage in damages.items():
            with self.subTest(name):
                damaged = damage(self.image().read_bytes())
                self.image().write_bytes(damaged)
                self.version()
                self.assertTrue(self.image().read_bytes() != damaged)

    def test_a_new_build_of_cupper_replaces_it(self):
        program = shutil.copy(support.CUPPER, self.scratch)
        self.version(program=program)
        first = self.built_at()
        shutil.copy(support.CUPPER, self.scratch)
        self.version(program=program)
        self.assertNotEqual(self.built_at(), first)

    def install(self, real):
        home = self.scratch / "jdk"
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        for entry in real.iterdir():
            (home / entry.name).symlink_to(entry)
        return home

    def test_a_jdk_updated_in_place(self):
        home = self.install(support.JDK)
        release = self.version("--java-home", home)[:2]
        (home / "release").unlink()
        (home / "release").write_text(f'JAVA_VERSION="{release}.0.99"\r\n')
        self.assertEqual(self.version("--java-home", home), f"{release}.0.99")
        self.image()
        (home / "release").unlink()
        self.assertEqual(self.version("--java-home", home), release)

    @unittest.skipUnless(len(support.JDKS) > 1, "needs two JDKs")
    def test_a_jdk_replaced_by_another_release(self):
        for release, real in support.JDKS.items():
            self.assertEqual(self.version("--java-home", self.install(real))[:2], str(release))

    def test_read_only_folder(self):
        # Permissions do not hold for root.
        self.scratch.chmod(0o755)
        self.classes.chmod(0o755)
        settings = {"program": shutil.copy(support.CUPPER, self.scratch), "user": NOBODY if os.getuid() == 0 else None}
        self.folder.parent.mkdir(mode=0o555)
        self.version(warning="Permission denied", **settings)
        self.folder.parent.chmod(0o755)
        self.folder.mkdir(mode=0o555)
        self.version(warning="Permission denied", **settings)

    def test_full_folder(self):
        self.version()
        image = self.image()
        image.unlink()
        image.symlink_to("/dev/full")
        self.version(warning="No space left on device")

    def test_old_images_go(self):
        self.folder.mkdir(parents=True)
        others = [self.write(f"cache/cupper/boot-17-{number:016x}.image", "") for number in range(20)]
        unrelated = self.write("cache/cupper/notes", "")
        self.version()
        left = set(self.folder.glob("*.image"))
        self.assertEqual((len(left), len(left - set(others))), (16, 1))
        self.assertTrue(unrelated.exists())
