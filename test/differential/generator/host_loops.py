"""Patterns in which a loop on the host launches, with a size from the command line."""

from .program import Draft
from .sizes import begin, buffers, guarded_kernel, kernel


def chunks(d: Draft) -> None:
    begin(d)
    d.constant("CHUNK", d.pick(1000, 1024, 4096, 65536))
    guarded_kernel(d, "scale", 0.15)
    buffers(d)
    if d.chance(0.5):
        test = d.slip("first < n", "first <= n", "first + CHUNK <= n", chance=0.25)
        d.host(f"for (int first = 0; {test}; first += CHUNK) {{")
    else:
        count = d.slip("(n + CHUNK - 1) / CHUNK", "n / CHUNK + 1", chance=0.25)
        d.host(f"int parts = {count};\nfor (int part = 0; part < parts; ++part) {{")
        d.host("int first = part * CHUNK;")
    length = d.pick(
        "int length = n - first < CHUNK ? n - first : CHUNK;",
        "int length = CHUNK;\nif (first + length > n) length = n - first;",
    )
    d.host(d.slip(length, "int length = CHUNK;", chance=0.25))
    blocks = d.blocks_or_too_few(d.pick("length", "length", "CHUNK"), "BLOCK", 0.15)
    count = d.slip("length", "n", chance=0.15)
    d.launch("scale", f"{blocks}, BLOCK", f"in + first, out + first, {count}")
    d.host("}")
    d.read_back("out", "n")


def shares(d: Draft) -> None:
    """A fixed number of launches divide the input among them."""
    begin(d)
    d.constant("PARTS", d.pick(2, 3, 4))
    body = f"int i = first + {d.index()};\nif (i < end) out[i] = in[i];"
    kernel(d, "duplicate", body, "int first, int end")
    buffers(d)
    d.host(f"int share = {d.slip('(n + PARTS - 1) / PARTS', 'n / PARTS', chance=0.3)};")
    d.host("for (int part = 0; part < PARTS; ++part) {\nint first = part * share;")
    end = d.slip("first + share < n ? first + share : n", "first + share", chance=0.4)
    d.host(f"int end = {end};")
    d.launch("duplicate", "(share + BLOCK - 1) / BLOCK, BLOCK", "in, out, first, end")
    d.host("}")
    d.read_back("out", "n")


def halving(d: Draft) -> None:
    """Each launch folds the upper half onto the lower."""
    begin(d)
    test = d.slip("i + half < count", "i < half", "i < count", chance=0.35)
    body = f"int i = {d.index()};\nif ({test}) v[i] += v[i + half];"
    d.kernel("fold", f"{d.element} *v, int half, int count", body)
    d.buffer("v", "n")
    d.host("int count = n;\nwhile (count > 1) {\nint half = (count + 1) / 2;")
    blocks = d.slip(d.blocks("half", "BLOCK"), "half / BLOCK", chance=0.35)
    d.launch("fold", f"{blocks}, BLOCK", "v, half, count")
    d.host("count = half;\n}")


def doubling(d: Draft) -> None:
    """The steps of a scan."""
    begin(d)
    d.reject("n < 2")
    before = d.slip("i >= step", "i > 0", "i >= step - 1", chance=0.4)
    work = f"out[i] = {before} ? in[i] + in[i - step] : in[i];"
    body = f"int i = {d.index()};\n{d.guarded('i < n', 'i >= n', work)}"
    kernel(d, "scanStep", body, "int step, int n")
    buffers(d)
    d.host("for (int step = 1; step < n; step *= 2) {")
    blocks = d.slip(d.blocks("n", "BLOCK"), "n / BLOCK", chance=0.3)
    d.launch("scanStep", f"{blocks}, BLOCK", "in, out, step, n")
    d.host(f"{d.element} *other = in;\nin = out;\nout = other;\n}}")
    d.read_back("in", "n")


def counted_shape(d: Draft) -> None:
    """A loop works out the grid."""
    begin(d)
    guarded_kernel(d, "scale", 0.15)
    test = d.slip(
        "blocks * BLOCK < n", "(blocks + 1) * BLOCK <= n", "blocks * BLOCK < n - 1"
    )
    d.host(f"int blocks = 1;\nwhile ({test}) {d.pick('blocks *= 2', '++blocks')};")
    buffers(d)
    d.launch("scale", "blocks, BLOCK", "in, out, n")
    d.read_back("out", "n")


def row_by_row(d: Draft) -> None:
    d.element = "float"
    d.inputs(rows=d.pick(4, 10), columns=d.pick(256, 1000))
    d.constant("BLOCK", d.pick(64, 128, 256))
    guarded_kernel(d, "scale", 0.2)
    buffers(d, "rows * columns")
    loop = d.pick("int r = 0; r < rows; ++r", "int r = rows - 1; r >= 0; --r")
    wrong = "int r = 1; r <= rows; ++r", "unsigned r = rows - 1; r >= 0; --r"
    d.host(f"for ({d.slip(loop, *wrong, chance=0.3)}) {{")
    start = d.slip("r * columns", "r * rows", chance=0.2)
    blocks = d.blocks_or_too_few("columns", "BLOCK")
    d.launch("scale", f"{blocks}, BLOCK", f"in + {start}, out + {start}, columns")
    d.host("}")
    d.read_back("out", "rows * columns")


PATTERNS = (chunks, chunks, shares, halving, doubling, counted_shape, row_by_row)
