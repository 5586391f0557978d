"""count_tests.py FOLDER STATUS: sums up the JSON results of lit and GoogleTest."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

LIT_OUTCOMES = {"PASS": "passed", "XFAIL": "passed", "UNSUPPORTED": "skipped"}


def outcomes(folder: Path) -> Iterator[str]:
    for path in folder.glob("lit.json"):
        for test in json.loads(path.read_bytes())["tests"]:
            if test["code"] != "EXCLUDED":
                yield LIT_OUTCOMES.get(test["code"], "failed")
    for path in folder.glob("unit/*.json"):
        for suite in json.loads(path.read_bytes())["testsuites"]:
            for test in suite["testsuite"]:
                if "failures" in test:
                    yield "failed"
                else:
                    yield "passed" if test["result"] == "COMPLETED" else "skipped"


def main() -> None:
    count = Counter(outcomes(Path(sys.argv[1])))
    # A runner that crashed has left no results.
    failed = max(count["failed"], int(sys.argv[2] != "0"))
    skipped = f", {count['skipped']} skipped" if count["skipped"] else ""
    print(f"{count['passed']} passed, {failed} failed{skipped}")


if __name__ == "__main__":
    main()
