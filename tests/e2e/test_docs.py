"""The commands that the docs show after a `$ ` in a console block run, and the links lead somewhere."""
import re
import shutil

from support import BUILD, ENVIRONMENT, ROOT, CupperTest

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def sessions(page):
    """Each command, with the lines shown after it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            yield command, shown


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Docs(CupperTest):
    def test_commands(self):
        count = 0
        for page in PAGES:
            folder = self.scratch / page.stem
            shutil.copytree(ROOT / "examples", folder / "examples")
            (folder / "include").symlink_to(ROOT / "include")
            (folder / "build").symlink_to(BUILD)
            for command, shown in sessions(page):
                with self.subTest(page=page.name, command=command):
                    done = self.execute("sh", "-c", command, cwd=folder, env={"PATH": f"{BUILD}:{ENVIRONMENT['PATH']}"})
                    allowed = (0, 1, 3) if re.search(r"\b(cupper|jpf) ", command) else (0,)
                    self.assertIn(done.returncode, allowed, done.stdout + done.stderr)
                    for line in re.findall(r"^error: .*", shown, re.M):
                        self.assertIn(line, done.stdout)
                    count += 1
        self.assertGreater(count, len(PAGES))

    def test_links(self):
        for page in PAGES:
            prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(), flags=re.M | re.S)
            for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose):
                with self.subTest(page=page.name, target=target, anchor=anchor):
                    linked = page.parent / (target or page.name)
                    self.assertTrue(linked.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(linked))
