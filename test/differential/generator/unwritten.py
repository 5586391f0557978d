"""Patterns that may use device or shared memory before anything has written it."""

from .program import Draft
from .tiles import block_size


def begin(d: Draft) -> None:
    """Declares BLOCK and n, and uploads n elements to `in`."""
    d.variable("n", d.size(block_size(d), 4))
    d.upload("in", "n")


def each(d: Draft, name: str, parameters: str, work: str) -> None:
    """Launches a kernel that does the work for each i below n."""
    body = f"int i = {d.index()};\n{d.guarded('i < n', 'i >= n', work)}"
    run(d, name, parameters, body)


def run(d: Draft, name: str, parameters: str, body: str, shared: str = "") -> None:
    """Each parameter gets the host's variable of its name; T is the element's type."""
    parameters = f"{parameters}, int n".replace("T *", f"{d.element} *")
    d.kernel(name, parameters, body)
    names = (part.split()[-1].lstrip("*") for part in parameters.split(","))
    d.launch(name, f"{d.blocks('n', 'BLOCK')}, BLOCK{shared}", ", ".join(names))


def _cleared(d: Draft, count: str) -> None:
    """Allocates `out`, and sets it to zero in one of the usual ways."""
    d.buffer("out", count)
    size = f"{count} * sizeof({d.element})"
    size = d.slip(
        size, "", "", count, f"({count} - 1) * sizeof({d.element})", chance=0.7
    )
    if size and d.chance(0.7):
        d.host(f"CHECK(cudaMemset(out, 0, {size}));")
    elif size:
        d.send("out", count, "0", size=size)


def accumulate(d: Draft) -> None:
    begin(d)
    _cleared(d, "n")
    work = d.pick("out[i] += in[i];", "out[i] = 2 * out[i] + in[i];", "out[i]++;")
    each(d, "accumulate", "const T *in, T *out", work)
    d.print_sum("out", "n")


def totals(d: Draft) -> None:
    d.element = d.pick("float", "int")
    begin(d)
    d.constant("BINS", d.pick(1, 8, 16))
    _cleared(d, "BINS")
    each(d, "tally", "const T *in, T *out", "atomicAdd(&out[i % BINS], in[i]);")
    d.print_sum("out", "BINS")


def short_upload(d: Draft) -> None:
    d.variable("n", d.size(block_size(d), 4))
    d.buffer("in", "n")
    size = d.slip(
        "", "n", f"n / 2 * sizeof({d.element})", "n * sizeof(float)", chance=0.7
    )
    d.send("in", "n", "1 + i % 7", size=size)
    d.buffer("out", "n")
    source = d.pick("i", "n - 1 - i", "i / 4")
    each(d, "scale", "const T *in, T *out", f"out[i] = 2 * in[{source}];")
    d.print_sum("out", "n")


def two_stages(d: Draft) -> None:
    """The second kernel reads what the first has written, or more."""
    begin(d)
    d.buffer("middle", "n")
    d.buffer("out", "n")
    part, source = d.pick(
        ("i > 0", "max(i, 1)"),
        ("i + 1 < n", "min(i, n - 2)"),
        ("i % 2 == 0", "i / 2 * 2"),
        ("i < n / 2", "i % (n / 2)"),
    )
    rest = d.pick("", "", "\nelse middle[i] = 0;")
    each(d, "first", "const T *in, T *middle", f"if ({part}) middle[i] = in[i];{rest}")
    source = d.slip(source, "i", "n - 1 - i", chance=0.8)
    each(d, "second", "const T *middle, T *out", f"out[i] = middle[{source}];")
    d.print_sum("out", "n")


def partial_result(d: Draft) -> None:
    begin(d)
    d.buffer("out", "n", zeroed=d.chance(0.2))
    part = d.pick("n - 1", "n / 2", "n - 3")
    each(
        d,
        "slope",
        "const T *in, T *out",
        f"if (i < {part}) out[i] = in[i + 1] - in[i];",
    )
    d.print_sum("out", "n", used=d.slip(part, "n", chance=0.8))


def reduction(d: Draft) -> None:
    begin(d)
    d.variable("blocks", "(n + BLOCK - 1) / BLOCK")
    d.buffer("out", "blocks")
    load, inside = d.pick(
        ("s[t] = i < n ? in[i] : 0;", ""),
        ("s[t] = 0;\nif (i < n) s[t] = in[i];", ""),
        ("if (i < n) s[t] = in[i];", " && i + k < n"),
    )
    load, inside = d.slip((load, inside), ("if (i < n) s[t] = in[i];", ""), chance=0.8)
    array, shared = d.pick(
        (f"__shared__ {d.element} s[BLOCK];", ""),
        (f"extern __shared__ {d.element} s[];", f", BLOCK * sizeof({d.element})"),
    )
    body = f"""{array}
        int t = threadIdx.x, i = {d.index()};
        {load}
        __syncthreads();
        for (int k = BLOCK / 2; k > 0; k /= 2) {{
        if (t < k{inside}) s[t] += s[t + k];
        __syncthreads();
        }}
        if (t == 0 && i < n) out[blockIdx.x] = s[0];"""
    run(d, "reduce", "const T *in, T *out", body, shared)
    d.print_sum("out", "blocks")


def shared_bins(d: Draft) -> None:
    d.element = d.pick("float", "int")
    begin(d)
    bins = d.pick(8, 32, 48)
    d.constant("BINS", bins)
    d.buffer("out", "BINS", zeroed=True)
    clear = d.slip(
        d.pick(
            "if (t < BINS) bins[t] = 0;",
            "for (int k = t; k < BINS; k += BLOCK) bins[k] = 0;",
        ),
        "",
        "if (t == 0) bins[t] = 0;",
        "if (t < BINS - 1) bins[t] = 0;",
        "if (i < BINS) bins[t] = 0;",
        chance=0.7,
    )
    body = f"""__shared__ {d.element} bins[BINS];
        int t = threadIdx.x, i = {d.index()};
        {clear}
        __syncthreads();
        if (i < n) atomicAdd(&bins[i % BINS], in[i]);
        __syncthreads();
        if (t < BINS) atomicAdd(&out[t], bins[t]);"""
    run(d, "histogram", "const T *in, T *out", body)
    d.print_sum("out", "BINS")


def halo(d: Draft) -> None:
    begin(d)
    d.buffer("out", "n")
    edge = "if (t == 0) tile[BLOCK] = i + BLOCK < n ? in[i + BLOCK] : 0;"
    wrong = "", "if (t == 0 && i + BLOCK < n) tile[BLOCK] = in[i + BLOCK];"
    body = f"""__shared__ {d.element} tile[BLOCK + 1];
        int t = threadIdx.x, i = {d.index()};
        tile[t] = i < n ? in[i] : 0;
        {d.slip(edge, *wrong, chance=0.8)}
        __syncthreads();
        if (i < n) out[i] = tile[t] + tile[t + 1];"""
    run(d, "pairs", "const T *in, T *out", body)
    d.print_sum("out", "n")


def padding(d: Draft) -> None:
    """Every thread loads a slot, and those past the end should drop it."""
    begin(d)
    d.buffer("out", "n")
    body = f"""__shared__ {d.element} s[BLOCK];
        int t = threadIdx.x, i = {d.index()};
        if (i < n) s[t] = in[i];
        __syncthreads();
        {d.element} next = s[(t + 1) % BLOCK];
        if (i < n) out[i] = {d.slip("i + 1 < n ? next : 0", "next", chance=0.6)};"""
    run(d, "rotate", "const T *in, T *out", body)
    d.print_sum("out", "n")


PATTERNS = (
    *(accumulate, totals, short_upload, two_stages, partial_result),
    *(reduction, shared_bins, halo, padding),
)
