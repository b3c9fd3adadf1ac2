"""`cupper explore` follows input through inflation, checksums, large tables, `intern` and the JDK's predicates."""
import gzip
import io
import json
import zipfile
import zlib

from support import JDK, QUICK_JVM, ROOT, CupperTest, compile

READER = """
import java.io.*;
import java.util.zip.*;

public class Reader {
    static InputStream open(String format, InputStream in) throws IOException {
        if (format.equals("gzip")) return new GZIPInputStream(in);
        if (format.equals("zlib")) return new InflaterInputStream(in);
        ZipInputStream archive = new ZipInputStream(in);
        archive.getNextEntry();
        return archive;
    }

    public static void main(String[] args) {
        try (InputStream in = open(args[0], new FileInputStream(args[1]))) {
            byte[] body = in.readNBytes(1000);
            if (body.length > 6 && body[5] == 'b' && body[6] == 'a') throw new IllegalStateException();
        } catch (IOException | IllegalArgumentException malformed) {
            return;
        }
    }
}
"""
SHORT = b"mode=fast, mode=fast"
LONG = bytes(b"abcdefgh"[(i * i // 7 + i // 3) % 8] for i in range(300)).replace(b"ba", b"cc")


def zipped(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("a"), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


class CompressedSeeds(CupperTest):
    def check(self, format, seed):
        classes = compile({"Reader.java": READER})
        self.write("seeds/seed", seed)
        self.cupper("explore", "-j", 1, "--json", "result.json", "--seeds", "seeds", "--runs", 3000, "-cp", classes,
                    "Reader", format, "@@", status=1)
        error, = json.loads((self.scratch / "result.json").read_text())["errors"]
        real = self.execute(JDK / "bin/java", *QUICK_JVM, "-cp", classes, "Reader", *error["args"], status=1)
        self.assertIn("IllegalStateException", real.stderr)

    def test_fixed_codes_in_gzip(self):
        self.check("gzip", gzip.compress(SHORT, mtime=0))

    def test_fixed_codes_in_zip(self):
        self.check("zip", zipped(SHORT))

    def test_dynamic_codes_in_zlib(self):
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        seed = packer.compress(LONG) + packer.flush()
        self.assertEqual(seed[2] >> 1 & 3, 2)
        self.check("zlib", seed)


class TwoBytes(CupperTest):
    """A whole search finds just the outcomes that the real JVM has when it tries every input."""

    def check(self, kind, count):
        classes = compile([ROOT / "tests/e2e/models/Outcomes.java"])
        names = [f"{kind}-{seed}" for seed in range(count)]
        real = self.execute(JDK / "bin/java", *QUICK_JVM, "-cp", classes, "Outcomes$All", *names, status=0)
        for name, outcomes in zip(names, real.stdout.splitlines(), strict=True):
            with self.subTest(name):
                # With so few runs, mutation takes no part.
                search = ["-j", 1, "--size", 2, "--min-size", 2, "--runs", 100, "-cp", classes, "Outcomes", name, "@@"]
                self.cupper("explore", "--out", name + "-ok", "--allow", "java.lang.Error", *search, status=0)
                self.cupper("explore", "--out", name, "--keep-going", "--json", "result.json", *search, status=1)
                result = json.loads((self.scratch / "result.json").read_text())
                self.assertEqual(sorted(error["message"] for error in result["errors"]), outcomes[1:-1].split(", "))

    def test_reading_large_tables(self):
        self.check("read", 10)

    def test_writing_large_tables(self):
        self.check("write", 5)

    def test_intern(self):
        self.check("intern", 3)

    def test_predicates(self):
        self.check("predicates", 4)

    def test_checksums(self):
        self.check("checksum", 4)
