"""Validates a SARIF log against a schema, and applies its fixes.

usage: apply_sarif.py SCHEMA LOG
"""

import json
import sys
from pathlib import Path
from urllib.parse import unquote, urljoin, urlparse

import jsonschema

schema, log = (json.loads(Path(name).read_bytes()) for name in sys.argv[1:])
jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())
(run,) = log["runs"]
assert run["columnKind"] == "utf16CodeUnits"

replacements = {}
for result in run["results"]:
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    for fix in result.get("fixes", []):
        for change in fix["artifactChanges"]:
            where = change["artifactLocation"]
            uri = urljoin(
                run["originalUriBaseIds"][where["uriBaseId"]]["uri"], where["uri"]
            )
            path = Path(unquote(urlparse(uri).path))
            replacements.setdefault(path, []).extend(change["replacements"])


def utf16(data):
    return data.decode(errors="surrogateescape").encode("utf-16-le", "surrogatepass")


for path, items in replacements.items():
    lines = [utf16(line) for line in path.read_bytes().splitlines(keepends=True)]
    edits = []
    for item in items:
        region = item["deletedRegion"]
        begin, end = (
            sum(map(len, lines[: region[f"{side}Line"] - 1]))
            + 2 * (region[f"{side}Column"] - 1)
            for side in ("start", "end")
        )
        edits.append((begin, end, item["insertedContent"]["text"]))
    text = b"".join(lines)
    for begin, end, new in sorted(edits, reverse=True):
        text = text[:begin] + new.encode("utf-16-le") + text[end:]
    path.write_bytes(
        text.decode("utf-16-le", "surrogatepass").encode(errors="surrogateescape")
    )
