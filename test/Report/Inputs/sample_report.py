"""Copies kernels.cu to the working directory and prints a report about it.

The report has each thing that a format can show, and a file whose name, code
and messages would be markup in every format.
"""

import hashlib
import json
import shutil
from pathlib import Path

MARKUP = "</pre></script><img src=x onerror=\"document.title='ran'\"> {0} [a](b) %0A"
ODD = 'a b,"<i>&é#.cu'

shutil.copy(Path(__file__).with_name("kernels.cu"), "kernels.cu")
Path(ODD).write_bytes(b"int odd; // \xe9 " + MARKUP.encode() + b"\r\nint end;")


def remark(needle, message="", file="kernels.cu"):
    text = Path(file).read_bytes()
    offset = text.index(needle.encode())
    line = text.count(b"\n", 0, offset) + 1
    column = offset - text.rfind(b"\n", 0, offset)
    return {
        "file": file,
        "line": line,
        "column": column,
        "offset": offset,
        "message": message,
    }


def edit(old, new, file="kernels.cu"):
    offset = remark(old, file=file)["offset"]
    digest = hashlib.sha256(Path(file).read_bytes()).hexdigest()
    return {
        "file": file,
        "offset": offset,
        "length": len(old),
        "text": new,
        "fileHash": digest,
    }


def picture(buffer, size, last, block, witness):
    fields = {"buffer": buffer}
    for i, axis in enumerate(["Column", "Row"]):
        fields[f"{axis.lower()}s"] = size[i]
        fields[f"first{axis}"] = 0
        fields[f"last{axis}"] = last[i]
        fields[f"block{axis}s"] = block[i]
        fields[f"witness{axis}"] = witness[i]
    return fields


def finding(check, message, notes, fix, drawing=None):
    line = Path(message["file"]).read_bytes().splitlines()[message["line"] - 1]
    source = {"source": line.decode(errors="replace"), "sourceHex": line.hex()}
    parts = {"notes": notes, "fix": fix, "picture": drawing}
    return dict(check=check, severity="warning", **message, **source, **parts)


def unit(file, failure, launches):
    figures = {"launches": launches, "launchesFollowed": launches, "boundsHit": {}}
    figures.update(accessesDecided=launches, accessesUndecided=0)
    return {"file": file, "failure": failure, "statistics": figures}


findings = [
    finding(
        "cuda-unguarded-thread-index",
        remark("data[i]", "thread 255 of block 3 writes element 1023 of 'data'"),
        [remark("scale<<<", "launched with 4 blocks of 256 threads")],
        [edit("data[i]", "if (i < n)\n    data[i]")],
        picture("data", (1000, 1), (1023, 0), (256, 0), (1023, 0)),
    ),
    finding(
        "cuda-out-of-bounds",
        remark("image[", "thread (15,15) of block (6,4) writes past 'image'"),
        [],
        [edit("image[", "if (x < width && y < height) image[")],
        picture("image", (100, 70), (111, 79), (16, 16), (111, 79)),
    ),
    finding(
        "cuda-incomplete-grid",
        remark("100 / 16", "element (99,69) of 'image' gets no thread"),
        [remark("100 / 16", "round the division up")],
        [edit("100 / 16", "(100 + 15) / 16"), edit("70 / 16", "(70 + 15) / 16")],
        picture("image", (100, 70), (95, 63), (16, 16), (99, 69)),
    ),
    finding(
        "cuda-incomplete-grid",
        remark("int odd", MARKUP + "\n::error::no", ODD),
        [{"file": "", "line": 0, "column": 0, "offset": 0, "message": MARKUP}],
        [edit("end", "one;\nint two", ODD)],
        picture(MARKUP, (10**6, 1), (999935, 0), (256, 0), (999999, 0)),
    ),
]
launch = dict(
    remark("scale<<<"),
    kernel="scale",
    grid="(n + 255) / 256",
    block="256",
    sharedBytes="0",
    buffers=["data (n elements)"],
    verdict="fits",
    reason="",
    limits=[{"input": "n", "largest": 2147483392, "breaks": "int index, line 3"}],
)
report = {
    "kind": "cuda-lint report",
    "version": 1,
    "shards": [],
    "findings": findings,
    "units": [unit("kernels.cu", "", 2), unit(ODD, "", 0)],
    "launches": [launch],
}
print(json.dumps(report, indent=2))
