"""Patterns that cast a pointer to a wider type. Their indices stay within bounds."""

from .program import Draft
from .tiles import block_size
from .unwritten import begin, each, run


def _vector(d: Draft) -> tuple[str, int]:
    """Declares BLOCK and n, and returns a vector type with its count of elements."""
    d.variable("n", d.size(block_size(d), 3))
    lanes = 2 if d.element == "double" else d.pick(2, 4, 4)
    return f"{d.element}{lanes}", lanes


def _step(d: Draft, lanes: int) -> int:
    """A count of elements that should make whole vectors."""
    return lanes * d.between(1, 3) + d.slip(0, 1, 1, 2, 3, chance=0.7)


def _move(d: Draft, vector: str, lanes: int, place: str) -> str:
    """Loads the vector at this place of `in`, or stores one there."""
    load = d.pick(
        f"*(const {vector} *)(in + {place})", f"((const {vector} *)&in[{place}])[0]"
    )
    if d.chance(0.3):
        return f"{vector} v = (({vector} *)out)[i];\n*({vector} *)(in + {place}) = v;"
    return f"{vector} v = {load};\nout[{lanes} * i] = v.x + v.y;"


def _buffers(d: Draft, count: str, lanes: int) -> None:
    d.upload("in", count)
    d.buffer("out", f"{lanes} * n", zeroed=True)


def offset(d: Draft) -> None:
    vector, lanes = _vector(d)
    d.variable("skip", _step(d, lanes))
    _buffers(d, f"{lanes} * n + skip", lanes)
    each(
        d,
        "shift",
        "T *in, T *out, int skip",
        _move(d, vector, lanes, f"skip + {lanes} * i"),
    )
    d.print_sum("out", f"{lanes} * n")


def host_offset(d: Draft) -> None:
    vector, lanes = _vector(d)
    skip = _step(d, lanes)
    _buffers(d, f"{lanes} * n + {skip}", lanes)
    d.host(f"{vector} *part = ({vector} *)(in + {skip});")
    work = f"{vector} v = part[i];\n(({vector} *)out)[i] = v;"
    each(d, "duplicate", f"const {vector} *part, T *out", work)
    d.print_sum("out", f"{lanes} * n")


def rows(d: Draft) -> None:
    vector, lanes = _vector(d)
    d.variable("width", _step(d, lanes))
    d.variable(
        "stride", d.pick("width", "width", f"(width + {lanes - 1}) / {lanes} * {lanes}")
    )
    _buffers(d, "n * stride", lanes)
    each(d, "heads", "T *in, T *out, int stride", _move(d, vector, lanes, "i * stride"))
    d.print_sum("out", f"{lanes} * n")


def tested(d: Draft) -> None:
    """The kernel takes single elements where a test says that it must."""
    vector, lanes = _vector(d)
    d.variable("width", lanes * d.between(1, 3) + d.between(0, lanes))
    _buffers(d, "n * width", lanes)
    test = d.slip(
        d.pick(f"width % {lanes} == 0", f"(size_t)row % sizeof({vector}) == 0"),
        f"width >= {lanes}",
        f"(size_t)in % sizeof({vector}) == 0",
        f"(size_t)row % {lanes} == 0",
        chance=0.9,
    )
    work = f"""const {d.element} *row = in + i * width;
        if ({test}) {{
        {vector} v = *(const {vector} *)row;
        out[i] = v.x + v.y;
        }} else {{
        out[i] = row[0] + row[1];
        }}"""
    each(d, "heads", "const T *in, T *out, int width", work)
    d.print_sum("out", "n")


def workspace(d: Draft) -> None:
    """One allocation holds narrow flags and then the values."""
    begin(d)
    flag = d.pick("char", "short")
    size = f"n * sizeof({flag})"
    rounded = d.pick(f"({size} + 15) / 16 * 16", f"({size} + 255) / 256 * 256")
    d.variable(
        "start", d.slip(rounded, size, size, f"({size} + 3) / 4 * 4", chance=0.9)
    )
    d.allocate("space", "char", f"start + n * sizeof({d.element})")
    d.host(f"{flag} *flags = ({flag} *)space;")
    d.host(f"{d.element} *out = ({d.element} *)(space + start);")
    work = "flags[i] = in[i] > 3;\nout[i] = in[i];"
    each(d, "mark", f"const T *in, {flag} *flags, T *out", work)
    d.print_sum("out", "n")


def carved(d: Draft) -> None:
    """Dynamic shared memory holds a few counts and then a double for each thread."""
    begin(d)
    d.buffer("out", "n")
    d.variable("few", 2 * d.between(1, 6) + d.slip(0, 1, chance=0.8))
    start = d.pick("few", "few", "few", "(few + 1) / 2 * 2")
    body = f"""extern __shared__ double space[];
        int *counts = (int *)space;
        double *values = (double *)(counts + {start});
        int t = threadIdx.x, i = {d.index()};
        if (t < few) counts[t] = t;
        values[t] = i < n ? in[i] : 0;
        __syncthreads();
        if (i < n) out[i] = values[BLOCK - 1 - t] + counts[t % few];"""
    shared = ", (few + 1) * sizeof(int) + BLOCK * sizeof(double)"
    run(d, "mirror", "const T *in, T *out, int few", body, shared)
    d.print_sum("out", "n")


def records(d: Draft) -> None:
    """A field is read from records of bytes."""
    d.variable("n", d.size(block_size(d), 3))
    d.element, size = d.pick(("short", 2), ("int", 4), ("long long", 8))
    d.constant("FIELD", size + d.slip(0, -1, 1, size // 2, chance=0.4))
    d.constant("RECORD", 3 * size + d.slip(0, 1, size // 2, chance=0.4))
    d.buffer("bytes", "n * RECORD", "char", zeroed=True)
    d.buffer("out", "n")
    work = f"out[i] = *(const {d.element} *)(bytes + i * RECORD + FIELD);"
    each(d, "unpack", "const char *bytes, T *out", work)
    d.print_sum("out", "n")


PATTERNS = (offset, host_offset, rows, tested, workspace, carved, records)
