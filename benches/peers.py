#!/usr/bin/env python3
"""Times whole commands: `solve` against numpy, polars and FLINT, and then `assign` and `grade`.

The peers are installed in target/peers on the first run. It needs Linux or macOS.
"""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TUTOR = ROOT / "target/release/lsq-tutor"
PYTHON = ROOT / "target/peers/bin/python"
RUNS = 7

# Each peer fits the last column to a constant and the other columns.
PEERS = {
    "numpy": """
import numpy, sys
table = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1, ndmin=2)
target = table[:, -1].copy()
table[:, -1] = 1
print(numpy.linalg.lstsq(table, target)[0])
""",
    "polars": """
import polars, sys
slope = polars.cov("x1", "y") / polars.col("x1").var()
print(polars.scan_csv(sys.argv[1]).select(m=slope, c=polars.mean("y") - slope * polars.mean("x1")).collect().row(0))
""",
    # Exact, but only because it is told that every number has three decimals.
    "FLINT": """
import flint, itertools, sys
file = open(sys.argv[1])
size = len(next(file).split(",")) + 1
gram = flint.fmpz_mat(size, size)
while rows := list(itertools.islice(file, 2000)):
    cells = ",".join("1000," + row for row in rows).replace(".", "").split(",")
    block = flint.fmpz_mat(len(rows), size, [int(cell) for cell in cells])
    gram += block.transpose() * block
equations = gram.tolist()[:-1]
print(flint.fmpz_mat([row[:-1] for row in equations]).solve(flint.fmpz_mat([row[-1:] for row in equations])))
""",
}

# Rows, predictors, the format of a number, and the peers that can read it.
WORKLOADS = [
    (4, 1, "%.3f", ["numpy", "polars", "FLINT"]),
    (1_000_000, 1, "%.3f", ["numpy", "polars", "FLINT"]),
    (1_000_000, 1, "%r", ["numpy", "polars"]),
    (10_000_000, 1, "%.3f", ["polars"]),
    (100_000, 10, "%.3f", ["numpy", "FLINT"]),
    (2_000, 40, "%.3f", ["numpy", "FLINT"]),
    (2_000, 100, "%.3f", ["numpy", "FLINT"]),
]


def seconds(*command: str | Path) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(RUNS))


def compare_solving(dice: random.Random) -> None:
    print("| Rows × predictors | Numbers | lsq-tutor | " + " | ".join(PEERS) + " |")
    for rows, width, style, peers in WORKLOADS:
        names = [f"x{k}" for k in range(1, width + 1)]
        with open("data.csv", "w") as file:
            print(*names, "y", sep=",", file=file)
            for _ in range(rows):
                point = [dice.gauss(0, 60) for _ in names]
                print(
                    ",".join(
                        style % value for value in [*point, dice.gauss(sum(point), 5)]
                    ),
                    file=file,
                )
        ours = seconds(
            TUTOR,
            "solve",
            "--json",
            "--data=data.csv",
            "--y=y",
            *(f"--x={name}" for name in names),
        )
        ratios = [
            f"{seconds(PYTHON, '-c', PEERS[peer], 'data.csv') / ours:.1f}×"
            if peer in peers
            else ""
            for peer in PEERS
        ]
        kind = "full floats" if style == "%r" else "3 decimals"
        print(
            f"| {rows:,} × {width} | {kind} | {ours * 1000:.0f} ms | "
            + " | ".join(ratios)
            + " |",
            flush=True,
        )


def time_a_class(dice: random.Random, students: int = 1000) -> None:
    Path("roster.csv").write_text(
        "id,name\n" + "".join(f"{k},Student {k}\n" for k in range(students))
    )
    took = seconds(
        TUTOR,
        "assign",
        "normal-equations",
        "--roster=roster.csv",
        "--seed=1",
        "--out=set",
        "--force",
    )
    print(f"assign {students} students: {took:.2f} s")
    os.mkdir("in")
    for index, key in enumerate(sorted(Path("set/private/keys").glob("*.txt"))):
        text = key.read_text()
        if index % 3 == 0:
            text = re.sub(
                r"(?m)^solution =.*",
                f"solution = {dice.random():.3f}, {dice.random():.3f}",
                text,
            )
            text = re.sub(r"(?m)^fitted =.*", "fitted = 1.11, 2.22, 3.33, 4.44", text)
        Path("in", key.name).write_text(text)
    took = seconds(TUTOR, "grade", "set", "in", "--out=marks", "--force")
    print(f"grade {students} sheets, a third of them wrong: {took:.2f} s")


subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
if not PYTHON.exists():
    subprocess.run([sys.executable, "-m", "venv", PYTHON.parent.parent], check=True)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "--quiet", "numpy", "polars", "python-flint"],
        check=True,
    )
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    compare_solving(random.Random(1))
    time_a_class(random.Random(2))
