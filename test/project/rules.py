"""The rules that the project sets itself. Prints each breach, and then fails."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

SECTIONS = ["Why", "Bad", "Good", "Quiet", "Fix", "Options"]
STRING = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(
    rf"//[^\n]*|/\*.*?\*/|'(?:[^'\\\n]|\\.)'|(?:{STRING}\s*)+|\w+|\S", re.DOTALL
)
DIAGNOSTIC = re.compile(
    r"^\S+:\d+:\d+: (?:warning|note): (.*?)(?: \[cuda-\S+\])?$", re.MULTILINE
)


def cuda_lint(*words: str | Path) -> subprocess.CompletedProcess[str]:
    command = ["cuda-lint", "--config={}", *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def pages(root: Path) -> dict[str, str]:
    paths = sorted(root.glob("docs/checks/*.md"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def sections(page: str) -> dict[str, str]:
    parts = re.split(r"^## (.*)\n", page, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2]))


def examples_in(page: str, section: str) -> list[str]:
    text = sections(page).get(section, "")
    return re.findall(r"^```cuda\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def check_parts(root: Path) -> Iterator[str]:
    """Each check has a page that --explain prints, and a test."""
    checks = cuda_lint("--checks=cuda-*", "--list-checks").stdout.split()[2:]
    if not checks:
        yield "--list-checks names no check"
    written = pages(root)
    for name in checks:
        tests = root / "test/Checks"
        if not any(
            [
                *tests.glob(f"{name}.cu"),
                *tests.glob(f"{name}/*.cu"),
                *tests.glob(f"{name}/*.test"),
            ]
        ):
            yield f"{name}: no test in test/Checks"
        if name not in written:
            yield f"{name}: no page in docs/checks"
        elif cuda_lint("--explain", name).stdout != written[name]:
            yield f"{name}: --explain does not print the page"
    for name in sorted(written.keys() - set(checks)):
        yield f"{name}: a page without a check"


def check_pages(root: Path) -> Iterator[str]:
    """All pages have the same form."""
    for name, page in pages(root).items():
        if not re.match(rf"# {name}\n\n(?:[^#\n].*\n)+(?<=\.\n)\n## ", page):
            yield f"{name}: the page must open with its name and a summary"
        if list(sections(page)) != SECTIONS:
            yield f"{name}: the sections must be {', '.join(SECTIONS)}"
        for section in ("Bad", "Good"):
            if len(examples_in(page, section)) != 1:
                yield f"{name}: {section} must hold one cuda block"


def check_style(place: str, message: str) -> Iterator[str]:
    if message[:1].isupper():
        yield f"{place}: a message starts in upper case: {message}"
    if message.endswith("."):
        yield f"{place}: a message ends in a full stop: {message}"


def check_examples(root: Path) -> Iterator[str]:
    """Bad gives the page's finding, and Good is clean.

    The pages about PyTorch are skipped unless TORCH_PATH names an installation.
    """
    torch = os.environ.get("TORCH_PATH")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "example.cu")
        for name, page in pages(root).items():
            options = [f"--checks=-*,{name}"]
            if name.startswith("cuda-torch-"):
                if not torch:
                    continue
                options.append(f"--torch-path={torch}")
            for section, status in (("Bad", 1), ("Good", 0)):
                for example in examples_in(page, section):
                    file.write_text(example, encoding="utf-8")
                    run = cuda_lint(*options, file, "--")
                    if run.returncode != status or (
                        status and f"[{name}]" not in run.stdout
                    ):
                        yield f"{name}: {section} ends with status {run.returncode}\n{run.stdout}{run.stderr}"
                    for message in DIAGNOSTIC.findall(run.stdout):
                        yield from check_style(name, message)


def literal_messages(source: str) -> Iterator[str]:
    """The strings that are a message of report(), note() or diag(), or a branch of one."""
    tokens = TOKEN.findall(source)
    callees = []
    for before, token, after in zip(tokens, tokens[1:], tokens[2:]):
        if token == "(":
            callees.append(before)
        elif token == ")" and callees:
            callees.pop()
        is_argument = token[0] == '"' and before in ",?:" and after in ",):"
        if is_argument and callees and callees[-1] in ("report", "note", "diag"):
            yield "".join(part[1:-1] for part in re.findall(STRING, token))


def check_messages(root: Path) -> Iterator[str]:
    """Messages start in lower case and have no full stop."""
    for path in sorted(root.glob("lib/Checks/**/*.cpp")):
        for message in literal_messages(path.read_text(encoding="utf-8")):
            yield from check_style(path.name, message)


def check_layers(root: Path) -> Iterator[str]:
    """A library includes only itself and those before it in lib/CMakeLists.txt."""
    library = root / "lib"
    layers = re.findall(
        r"^add_subdirectory\((\w+)\)",
        (library / "CMakeLists.txt").read_text(),
        re.MULTILINE,
    )
    for path in sorted(
        [*library.rglob("*.h"), *library.rglob("*.cpp"), *library.rglob("*.def")]
    ):
        place = path.relative_to(library)
        if place.parts[0] not in layers:
            yield f"{place}: its folder is not in lib/CMakeLists.txt"
            continue
        banned = {"..", *layers[layers.index(place.parts[0]) + 1 :]}
        if place.parts[0] == "Symbolic":
            banned |= {"clang", "clang-tidy"}
        text = path.read_text(encoding="utf-8")
        for header in re.findall(r'^\s*#\s*include\s*["<](.*)[">]', text, re.MULTILINE):
            if header.split("/")[0] in banned:
                yield f"{place}: must not include {header}"


def check_types(root: Path) -> Iterator[str]:
    """Two types of one name link without a word, and then share their methods."""
    homes: dict[str, Path] = {}
    for path in sorted([*root.glob("lib/**/*.h"), *root.glob("lib/**/*.cpp")]):
        text = re.sub(
            r"^namespace \{$.*?^\} // namespace$",
            "",
            path.read_text(encoding="utf-8"),
            flags=re.MULTILINE | re.DOTALL,
        )
        place = path.relative_to(root)
        definition = r"^(?:struct|class|enum class) (\w+)(?: final)?(?: :[^;]*?)? \{"
        for name in re.findall(definition, text, re.MULTILINE):
            if homes.setdefault(name, place) != place:
                yield f"{place}: {name} is also a type in {homes[name]}"


def check_judge(root: Path) -> Iterator[str]:
    """Only the judge names a tier or an excuse, and no finder knows of strict mode."""
    for path in sorted([*root.glob("lib/**/*.h"), *root.glob("lib/**/*.cpp")]):
        place = path.relative_to(root)
        if place.parts[1:3] == ("Faults", "Judge"):
            continue
        code = re.sub(r"//.*", "", path.read_text(encoding="utf-8"))
        banned = r"\bTier\b|Judge/Excuses\.h"
        if place.parts[1] == "Faults":
            banned += r"|\bStrict\w*"
        for word in sorted(set(re.findall(banned, code))):
            yield f"{place}: {word} belongs to the judge"


RULES = {
    "parts": check_parts,
    "pages": check_pages,
    "examples": check_examples,
    "messages": check_messages,
    "layers": check_layers,
    "types": check_types,
    "judge": check_judge,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule", choices=RULES)
    parser.add_argument("root", type=Path, help="the checkout")
    given = parser.parse_args()
    breaches = list(RULES[given.rule](given.root))
    for breach in breaches:
        print(breach)
    sys.exit(1 if breaches else 0)


if __name__ == "__main__":
    main()
