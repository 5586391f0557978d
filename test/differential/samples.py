"""Generated programs on disk, each with its seed."""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from generator import WITHOUT_DATA, generate


@dataclass
class Sample:
    seed: int
    path: Path
    source: str


def write_sample(family: str, seed: int, folder: Path) -> Sample:
    source = generate(family, seed)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{family}-{seed}.cu"
    path.write_text(source, encoding="utf-8")
    return Sample(seed, path, source)


def checks_for(family: str) -> str:
    return "cuda-*" + ",-cuda-uninitialized-read" * (family in WITHOUT_DATA)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def add_options(parser: argparse.ArgumentParser, families: Iterable[str]) -> None:
    parser.add_argument("--family", required=True, choices=list(families))
    parser.add_argument(
        "--count", type=positive, default=200, help="default: %(default)s"
    )
    parser.add_argument(
        "--seed", type=int, default=0, help="of the first program; the rest count up"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="leave the programs in this folder"
    )
