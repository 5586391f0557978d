"""Holds the findings of a JSON report against the marks in the sources.

A line with `// left` has a finding without a fix. One with `// fixed: TEXT` has
a finding whose fix brings TEXT into the file. No other line has a finding. The
fixes are then made, without the trial that --fix gives them.
"""

import json
import re
import sys
from pathlib import Path

findings = json.load(sys.stdin)["findings"]
files = [path for path in Path().iterdir() if path.suffix in (".cu", ".cuh")]
problems = []
for path in sorted(files):
    text = path.read_text()
    marks = {
        number: mark[2]
        for number, line in enumerate(text.splitlines(), 1)
        if (mark := re.search(r"// (left|fixed: (.*))$", line))
    }
    own = [each for each in findings if each["file"] == path.name]
    edits = {
        (edit["offset"], edit["length"], edit["text"])
        for each in findings
        for edit in each["fix"]
        if edit["file"] == path.name
    }
    for offset, length, new in sorted(edits, reverse=True):
        text = text[:offset] + new + text[offset + length :]
    path.write_text(text)
    code = " ".join(re.sub("//.*", "", text).split())
    for each in own:
        where = f"{path}:{each['line']}"
        if each["line"] not in marks:
            problems.append(f"{where}: unexpected: {each['message']}")
        elif bool(each["fix"]) != bool(marks[each["line"]]):
            problems.append(f"{where}: the fix is {each['fix']}")
        elif each["fix"] and marks[each["line"]] not in code:
            problems.append(f"{where}: another fix: {each['fix']}")
    for line in sorted(marks.keys() - {each["line"] for each in own}):
        problems.append(f"{path}:{line}: no finding")
sys.exit("\n".join(problems) or None)
