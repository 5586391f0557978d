"""Generated programs on disk, each with the oracle's answer."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from generator import FAMILIES, generate
from oracle import examine
from oracle.faults import Fault


@dataclass
class Sample:
    seed: int
    path: Path
    faults: set[Fault]


def write_sample(family: str, seed: int, folder: Path) -> Sample:
    source = generate(family, seed)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{family}-{seed}.cu"
    path.write_text(source, encoding="utf-8")
    return Sample(seed, path, examine(source))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--family", required=True, choices=FAMILIES)
    parser.add_argument(
        "--count", type=positive, default=200, help="default: %(default)s"
    )
    parser.add_argument(
        "--seed", type=int, default=0, help="of the first program; the rest count up"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="leave the programs in this folder"
    )
