"""Holds each case of a file of correct programs against its faulty twin.

Usage: twins.py FILE FOLDER LINT...

A case begins with a comment that says why it is quiet. Where that is a
precondition, whatever strict mode reports in the case must name it.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

source, folder, *lint = sys.argv[1:]
head, *cases = re.split(
    r"^(?=// (?:Followed|Unknown|Precondition): )",
    Path(source).read_text(),
    flags=re.MULTILINE,
)
assert cases, "the file has no case"


def twin_of(case):
    edits = re.findall(r"^// Twin: `(.*)` becomes `(.*)`$", case, flags=re.MULTILINE)
    assert edits, f"no twin for {case}"
    code = re.sub(r"^//.*", "", case, flags=re.MULTILINE)
    for old, new in edits:
        assert old in code, f"{old} is not in {case}"
        code = code.replace(old, new)
    return code


def findings_by_case(name, texts, *options):
    path = Path(folder, name + ".cu")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(head + "".join(texts))
    run = subprocess.run(
        [*lint, "--format=json", *options, path],
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode in (0, 1), run.stdout + run.stderr
    findings = json.loads(run.stdout)["findings"]
    first = head.count("\n") + 1
    for text in texts:
        lines = range(first, first + text.count("\n"))
        first = lines.stop
        yield [f for f in findings if any(p["line"] in lines for p in [f, *f["notes"]])]


wrong = []
for case, found, strict, of_twin in zip(
    cases,
    findings_by_case("correct", cases),
    findings_by_case("correct", cases, "--strict"),
    findings_by_case("faulty", [twin_of(case) for case in cases]),
    strict=True,
):
    title = (
        case.splitlines()[0]
        + " "
        + re.sub(r"^//.*\n", "", case, flags=re.MULTILINE)[:40]
    )
    if found:
        wrong.append(f"{title}: reported: {found[0]['message']}")
    if not of_twin:
        wrong.append(f"{title}: the twin is not reported")
    named = re.match(r"// Precondition: (.*)\.", case)
    given = {
        note["message"].removeprefix("this is safe if ")
        for finding in strict
        for note in finding["notes"]
        if note["message"].startswith("this is safe if ")
    }
    if given and not (named and named[1] in given):
        wrong.append(f"{title}: strict mode names {sorted(given)}")
sys.exit("\n".join(wrong) or 0)
