"""pack-info as a user runs it, against layouts whose bytes are listed here one by one."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

INFO, DOUBLE = os.environ["INFO"], os.environ.get("DOUBLE")


def run(*arguments, **variables):
    return subprocess.run(
        [INFO, *arguments],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=100,
        check=False,
    )


def facts(*arguments, **variables):
    result = run("--json", *arguments, **variables)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def symbol(names):
    return "!" if max(names) > 1 else "#" if min(names) else "+" if max(names) else "."


class Info(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_the_machine(self):
        machine = facts(PACK_ISA="portable", HWLOC_SYNTHETIC="package:2 numa:1 core:3 pu:2")
        self.assertEqual(machine["isa"], "portable")
        self.assertIn(machine["version"], run("--version").stdout)
        self.assertIn(machine["version"], run().stdout)
        if topology := machine["topology"]:
            counts = [topology[key] for key in ("packages", "numa_nodes", "cores", "threads")]
            self.assertEqual(counts, [2, 2, 6, 12])
        if DOUBLE:
            names = [gpu["name"] for gpu in facts(LD_LIBRARY_PATH=DOUBLE)["gpus"]]
            self.assertEqual(names, ['Driver "double" 0', 'Driver "double" 1'])

    def test_random_lists(self):
        rng = random.Random(1)
        for _ in range(150):
            unit, reach = rng.choice([1, 4]), rng.choice([20, 300, 9000])
            blocks = [
                (unit * rng.randint(-reach, reach), unit * rng.randint(1, rng.choice([3, 90])))
                for _ in range(rng.randint(1, 25))
            ]
            stream = [place + i for place, length in blocks for i in range(length)]
            starts = [i for i in range(len(stream)) if i == 0 or stream[i] != stream[i - 1] + 1]
            lengths = [end - start for start, end in zip(starts, [*starts[1:], len(stream)])]
            names = Counter(stream)

            got = facts(f"hindexed({[b[1] for b in blocks]},{[b[0] for b in blocks]},byte)")
            self.assertEqual((got["size"], got["true_lb"]), (len(stream), min(stream)))
            self.assertEqual(
                (got["runs"], got["shortest_run"], got["longest_run"]),
                (len(lengths), min(lengths), max(lengths)),
            )
            self.assertEqual(got["common_runs"][0]["runs"], Counter(lengths).most_common(1)[0][1])
            shared = [place for place, count in names.items() if count > 1]
            self.assertEqual(got.get("first_shared_byte"), min(shared, default=None))
            self.assertEqual((got["overlaps"], got["proved_disjoint"]), (bool(shared), not shared))
            for chart in got["maps"]:
                size, end = chart["cell_bytes"], max(stream) + 1
                lows = [chart["low"] + i * size for i in range(len(chart["cells"]))]
                cells = [[names[p] for p in range(low, min(low + size, end))] for low in lows]
                self.assertEqual(chart["cells"], "".join(map(symbol, cells)))

    def test_the_tree_and_the_plan(self):
        text = "resized(struct([1,1],[0,900],[vector(300,1,2,char),2int]),0,1000)"
        got = facts(text, "--count", "3", PACK_ISA="portable")
        self.assertEqual(
            [(line["depth"], line["text"]) for line in got["tree"]],
            [
                (0, "resized(0, 1000)"),
                (1, "struct([1,1], [0,900])"),
                (2, "vector(300, 1, 2)"),
                (3, "char"),
                (2, "2int"),
            ],
        )
        self.assertEqual(
            [(line["depth"], line["text"], line.get("pack_kernel")) for line in got["plan"]],
            [
                (0, "loop of 3, stride 1000", "each_item"),
                (1, "sequence of 2 members", "each_item"),
                (2, "loop of 300, stride 2", "strided_x1_portable"),
                (3, "run of 1 byte", None),
                (2, "run of 8 bytes", "memcpy"),
            ],
        )

    def test_huge_and_odd_layouts(self):
        doubling = "t0=indexed([1,2],[3,0],int);" + "".join(
            f"t{i + 1}=struct([1,1,1],[0,8,0],[t{i},float,t{i}]);" for i in range(50)
        )
        for text, runs in (
            ("vector(1000000000000,1,2,double)", 10**12),
            ("hvector(2,1,9000000000000000000,char)", 2),
            ("hvector(2000000,100000,0,char)", 2000000),
            (doubling + "t50", 2**50 + 1),
            ("contiguous(1," * 1024 + "int" + ")" * 1024, 1),
            ("struct([],[],[])", 0),
            ("empty", 0),
        ):
            with self.subTest(text[:60]):
                self.assertEqual(facts(text)["runs"], runs)
                output = run(text, "--svg", self.folder / "map.svg")
                self.assertEqual(output.returncode, 0)
                self.assertLess(len(output.stdout), 50000)
                ElementTree.parse(self.folder / "map.svg")

    def test_the_picture_numbers_the_runs_in_the_order_of_packing(self):
        run("ndarray([2,3],[4,12],float) # <b>&", "--svg", self.folder / "map.svg")
        texts = ElementTree.parse(self.folder / "map.svg").findall("{*}text")
        self.assertEqual(texts[0].text, "ndarray([2,3],[4,12],float)")
        numbers = [text.text for text in texts if text.get("text-anchor") == "middle"]
        self.assertEqual(numbers, ["1", "4", "2", "5", "3", "6"])
        self.assertTrue(run("int", "--svg", "-").stdout.endswith("</svg>\n"))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["map.svg"])

    def test_a_file_reads_the_same_however_it_was_saved(self):
        path, lines = self.folder / "layout", ["vector(4,", "  1, 2, int)"]
        for text in ("\n".join(lines), "\ufeff# é\r\n\r\n" + "\t# x\r\n".join(lines) + "\r\n"):
            path.write_bytes(text.encode())
            self.assertEqual(run(f"@{path}").stdout, run("vector(4,1,2,int)").stdout)

    def test_mistakes_name_their_cause_and_write_nothing(self):
        picture = self.folder / "map.svg"
        picture.write_text("old")
        for arguments, cause in (
            (["vector(4,\n1,2,flaot)", "--svg", picture], 'line 2, column 5, at "flaot)"'),
            (["@" + str(self.folder / "none")], "No such file"),
            (["vector(4,", "1,2,int)"], "in quotes"),
            (["int", "--count", "-1"], '--count has "-1"'),
            (["int", "--count", "8000000000G"], "overflow"),
            (["--svg", picture], "needs a layout"),
            (["int", "--svg", self.folder / "no/map.svg"], "No such file"),
            (["--colour"], "--help"),
        ):
            result = run(*arguments)
            self.assertEqual((result.returncode > 0, result.stdout), (True, ""))
            self.assertIn(cause, result.stderr)
        self.assertEqual(picture.read_text(), "old")


unittest.main()
