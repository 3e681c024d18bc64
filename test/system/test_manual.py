"""The manual's examples work as it says, and its links lead somewhere."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).parents[2]
PAGES = {page: page.read_text() for page in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]}
PROJECT_PAGES = {page: page.read_text() for page in SOURCE.glob("*.md")}
PROGRAMS = {Path(path).name: path for path in os.environ["PROGRAMS"].split(":")}


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```$", re.DOTALL | re.MULTILINE)
    return [block for text in PAGES.values() for block in pattern.findall(text)]


def run(name, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(
            [PROGRAMS[name], *arguments],
            cwd=folder,
            env=os.environ | {"PACK_ISA": "portable"},
            capture_output=True,
            text=True,
            check=False,
        )
    assert result.returncode == 0, f"{name} {arguments}: {result.stderr}"
    return result.stdout


class Manual(unittest.TestCase):
    def test_the_c_blocks_are_the_examples_and_print_what_they_say(self):
        examples = {path.stem: path.read_text() for path in SOURCE.glob("examples/*.c")}
        self.assertEqual(sorted(blocks("c")), sorted(examples.values()))
        for name in examples.keys() & PROGRAMS.keys():
            wanted = re.search(r"printf\(.*/\* (.*) \*/", examples[name])[1]
            self.assertEqual(run(name), wanted + "\n")

    def test_the_other_blocks_are_the_examples_that_their_suites_run(self):
        for language, suffix in ("fortran", "f90"), ("python", "py"):
            examples = [path.read_text() for path in SOURCE.glob(f"examples/*.{suffix}")]
            self.assertEqual(sorted(blocks(language)), sorted(examples))

    def test_every_function_is_on_a_page(self):
        for header in "libpack.h", "libpack/fabric.h":
            text = (SOURCE / "include" / header).read_text()
            functions = re.findall(r"^\w[\w ]* \*?(pk_\w+)\(", text, re.M)
            self.assertGreater(len(functions), 25)
            self.assertEqual(
                [f for f in functions if f"`{f}()`" not in "".join(PAGES.values())], []
            )

    def test_transcripts(self):
        self.assertTrue(blocks("console"))
        for block in blocks("console"):
            command, wanted = block.split("\n", 1)
            self.assertEqual(run(*shlex.split(command.removeprefix("$ "))), wanted)

    def test_layouts(self):
        table = re.findall(r"^\| `\w+\(.* \| `(.*)` \|$", PAGES[SOURCE / "docs/text.md"], re.M)
        self.assertGreater(len(table), 5)
        tour = re.findall(r": `(\w+\(.*\))` \|$", PAGES[SOURCE / "docs/types.md"], re.M)
        self.assertGreater(len(tour), 5)
        for text in blocks("layout") + table + tour:
            self.assertIn("Plan", run("pack-info", text))

    def test_commands_for_one_host(self):
        lines = re.findall(r"^    (pack-(?:info|bench) [^#>\n]*)", "".join(PAGES.values()), re.M)
        self.assertGreater(len(lines), 4)
        for name, *arguments in map(shlex.split, lines):
            quickly = ["--iterations", "1", "--warmup", "0"] if name == "pack-bench" else []
            if name in PROGRAMS:
                self.assertNotEqual(run(name, *arguments, *quickly), "")

    def test_links(self):
        for page, text in (PAGES | PROJECT_PAGES).items():
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
                target = (page.parent / path).resolve() if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                self.assertIn(anchor, anchors, f"{page.name}: {path}")

    def test_every_variable_and_option_is_listed(self):
        code = "".join(path.read_text() for path in SOURCE.glob("src/**/*.c"))
        for variable in re.findall(r'(?:getenv|choice_of)\("(\w+)"', code):
            self.assertIn(f"`{variable}`", PAGES[SOURCE / "docs/limits.md"])
        for option in re.findall(r"option\('(\w+)'", (SOURCE / "meson_options.txt").read_text()):
            self.assertIn(f"-D{option}", "".join(PAGES.values()))


unittest.main()
