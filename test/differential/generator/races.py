"""Patterns in which threads share memory. Their indices stay within bounds."""

from .program import Draft
from .tiles import block_size, run_blocks, transpose_body

_SYNC = "__syncthreads();"


def _barrier(d: Draft, chance: float = 0.4) -> str:
    wrong = "", "", "", "__syncwarp();", f"if (threadIdx.x < {d.pick(4, 32)}) {_SYNC}"
    barrier = d.slip(_SYNC, *wrong, chance=chance)
    if barrier == _SYNC and d.chance(0.1):
        d.top(f"__device__ void waitForBlock() {{\n{_SYNC}\n}}")
        return "waitForBlock();"
    return barrier


def _load(d: Draft) -> str:
    """The opening of a kernel that stages one element for each thread."""
    return f"""__shared__ {d.element} s[BLOCK];
        {d.pick("int", "unsigned")} t = threadIdx.x;
        int i = {d.index()};
        s[t] = i < n ? in[i] : 0;"""


def _run_to_few(d: Draft, name: str, body: str, threads: int, count: str) -> None:
    """Launches a kernel that sums n elements up into `count` zeroed ones."""
    d.kernel(name, f"const {d.element} *in, {d.element} *out, int n", body)
    d.variable("n", threads + d.size(threads, 3))
    d.variable("blocks", "(n + BLOCK - 1) / BLOCK")
    d.buffer("in", "n")
    d.buffer("out", count, zeroed=True)
    d.launch(name, "blocks, BLOCK", "in, out, n")


def exchange(d: Draft) -> None:
    threads = block_size(d)
    other = d.pick(
        "BLOCK - 1 - t",
        "(t + 1) % BLOCK",
        "(t + 32) % BLOCK",
        "t ^ 1",
        "t",
        "0",
        "t / 2",
    )
    body = f"{_load(d)}\n{_barrier(d, 0.8)}\nif (i < n) out[i] = s[{other}];"
    run_blocks(d, "exchange", body, threads)


def reduction(d: Draft) -> None:
    threads, d.element = block_size(d), d.pick("float", "int")
    loop, test, add = d.pick(
        ("int k = BLOCK / 2; k > 0; k >>= 1", "t < k", "s[t] += s[t + k];"),
        (
            "unsigned k = blockDim.x / 2; k > 0; k /= 2",
            "t < k",
            "s[t] = s[t] + s[t + k];",
        ),
        ("int k = 1; k < BLOCK; k *= 2", "t % (2 * k) == 0", "s[t] += s[t + k];"),
    )
    first = _barrier(d, 0.25)
    turn = d.slip("", f"if ({test}) {{\n{add}\n{_SYNC}\n}}", chance=0.15)
    turn = turn or f"if ({test}) {add}\n{_barrier(d)}"
    finish = d.pick("out[blockIdx.x] = s[0];", "atomicAdd(out, s[0]);")
    finish = d.slip(finish, "out[0] += s[0];", "*out = s[0];")
    body = f"{_load(d)}\n{first}\nfor ({loop}) {{\n{turn}\n}}\nif (t == 0) {finish}"
    _run_to_few(d, "reduce", body, threads, "blocks")


def warp_tail(d: Draft) -> None:
    threads = block_size(d)
    order = d.pick("__syncwarp();", "__syncwarp();", "")
    body = f"""{_load(d)}
        {_barrier(d)}
        for (int k = BLOCK / 2; k >= 32; k /= 2) {{
        if (t < k) s[t] += s[t + k];
        {_barrier(d)}
        }}
        if (t < 32) {{
        for (int k = 16; k > 0; k /= 2) {{
        if (t < k) s[t] += s[t + k];
        {d.slip(order, _SYNC)}
        }}
        }}
        if (t == 0) out[blockIdx.x] = s[0];"""
    _run_to_few(d, "reduce", body, threads, "blocks")


def scan(d: Draft) -> None:
    threads = block_size(d)
    turn = d.slip("", f"if (t >= k) s[t] += s[t - k];\n{_SYNC}", chance=0.25) or (
        f"{d.element} before = t >= k ? s[t - k] : 0;\n{_barrier(d, 0.3)}\n"
        f"s[t] += before;\n{_barrier(d, 0.3)}"
    )
    loop = f"for (int k = 1; k < BLOCK; k <<= 1) {{\n{turn}\n}}"
    run_blocks(
        d,
        "scan",
        f"{_load(d)}\n{_barrier(d)}\n{loop}\nif (i < n) out[i] = s[t];",
        threads,
    )


def next_turn(d: Draft) -> None:
    """A tile is loaded again in each turn; with two tiles, one barrier a turn is enough."""
    threads, doubled = block_size(d), d.chance(0.3)
    tile = "tiles[turn % 2]" if doubled else "tiles[0]"
    early = d.slip("", "if (i >= n) return;", chance=0.15)
    body = f"""__shared__ {d.element} tiles[{1 + doubled}][BLOCK];
        int t = threadIdx.x, i = {d.index()};
        {early}
        {d.element} sum = 0;
        for (int turn = 0; turn * BLOCK < n; ++turn) {{
        int at = turn * BLOCK + t;
        {tile}[t] = at < n ? in[at] : 0;
        {_barrier(d, 0.25)}
        for (int k = 0; k < BLOCK; k += BLOCK / 4) sum += {tile}[k];
        {"" if doubled else _barrier(d, 0.7)}
        }}
        if (i < n) out[i] = sum;"""
    run_blocks(d, "interact", body, threads)


def matrix_product(d: Draft) -> None:
    d.constant("TILE", 8)
    body = f"""__shared__ {d.element} left[TILE][TILE];
        __shared__ {d.element} right[TILE][TILE];
        int tx = threadIdx.x, ty = threadIdx.y;
        int row = blockIdx.y * TILE + ty, column = blockIdx.x * TILE + tx;
        double sum = 0;
        for (int base = 0; base < depth; base += TILE) {{
        left[ty][tx] = a[row * depth + base + tx];
        right[ty][tx] = b[(base + ty) * n + column];
        {_barrier(d)}
        for (int k = 0; k < TILE; ++k) sum += (double)left[ty][k] * right[k][tx];
        {_barrier(d, 0.7)}
        }}
        c[row * n + column] = sum;"""
    d.kernel(
        "multiply",
        f"const {d.element} *a, const {d.element} *b, double *c, int n, int depth",
        body,
    )
    d.variable("n", d.pick(8, 16))
    d.variable("depth", d.pick(8, 16, 24, 24))
    d.buffer("a", "n * depth")
    d.buffer("b", "n * depth")
    d.buffer("c", "n * n", "double")
    d.launch(
        "multiply", "dim3(n / TILE, n / TILE), dim3(TILE, TILE)", "a, b, c, n, depth"
    )
    d.read_back("c", "n * n", "double")


def transpose(d: Draft) -> None:
    transpose_body(
        d, "x < width && y < height", "x < height && y < width", _barrier(d, 0.7)
    )


def broadcast(d: Draft) -> None:
    threads = block_size(d)
    setter = d.pick(
        "if (t == 0) pivot = in[blockIdx.x];", "if (t == BLOCK - 1) pivot = in[0];"
    )
    setter = d.slip(
        d.pick(setter, setter, "pivot = in[blockIdx.x];"), "pivot = in[t];", chance=0.2
    )
    body = f"""__shared__ {d.element} pivot;
        int t = threadIdx.x, i = {d.index()};
        {setter}
        {_barrier(d, 0.7)}
        if (i < n) out[i] = in[i] - pivot;"""
    run_blocks(d, "subtract", body, threads)


def accumulate(d: Draft) -> None:
    threads, d.element = block_size(d), d.pick("float", "int")
    slot = d.pick("0", "i % 8", "blockIdx.x", "threadIdx.x", "i / 64")
    right = d.pick(
        f"atomicAdd(&out[{slot}], in[i]);", f"out[{slot}] = 1;", "out[i] += in[i];"
    )
    work = d.slip(
        right,
        f"out[{slot}] += in[i];",
        f"out[{slot}] = in[i];",
        f"out[{slot}]++;",
        chance=0.7,
    )
    body = f"int i = {d.index()};\n{d.guarded('i < n', 'i >= n', work)}"
    _run_to_few(d, "accumulate", body, threads, "n")


def histogram(d: Draft) -> None:
    threads, d.element = block_size(d), "unsigned"
    d.constant("BINS", d.pick(8, 16, 32))
    count = d.slip(
        "atomicAdd(&bins[in[i] % BINS], 1);", "bins[in[i] % BINS] += 1;", chance=0.2
    )
    merge = d.slip("atomicAdd(&out[t], bins[t]);", "out[t] += bins[t];", chance=0.25)
    body = f"""__shared__ unsigned bins[BINS];
        int t = threadIdx.x, i = {d.index()};
        if (t < BINS) bins[t] = 0;
        {_barrier(d, 0.2)}
        if (i < n) {count}
        {_barrier(d, 0.2)}
        if (t < BINS) {merge}"""
    _run_to_few(d, "histogram", body, threads, "BINS")


def in_place(d: Draft) -> None:
    threads = block_size(d)
    test, work = d.slip(
        d.pick(
            ("i < n / 2", "v[i] += v[n - 1 - i];"),
            ("2 * i + 1 < n", "v[2 * i] += v[2 * i + 1];"),
            ("i % 2 == 1 && i + 1 < n", "v[i] = v[i - 1] + v[i + 1];"),
            ("i > 0 && i < n", "v[i] -= v[0];"),
        ),
        ("i < n", "v[i] += v[n - 1 - i];"),
        ("2 * i + 1 < n", "v[i] = v[2 * i] + v[2 * i + 1];"),
        ("i > 0 && i + 1 < n", "v[i] = v[i - 1] + v[i + 1];"),
        ("i < n", "v[i] -= v[0];"),
        chance=0.65,
    )
    d.kernel(
        "update", f"{d.element} *v, int n", f"int i = {d.index()};\nif ({test}) {work}"
    )
    d.variable("n", threads + d.size(threads))
    d.buffer("v", "n")
    d.launch("update", f"{d.blocks('n', 'BLOCK')}, BLOCK", "v, n")


def across_blocks(d: Draft) -> None:
    """A barrier orders global memory too, but only within a block."""
    threads = block_size(d)
    other = d.slip(
        "blockIdx.x * BLOCK + (threadIdx.x + 40) % BLOCK", "(i + 1) % n", "n - 1 - i"
    )
    body = f"int i = {d.index()};\nscratch[i] = i;\n{_barrier(d)}\nout[i] = scratch[{other}];"
    d.kernel("relay", f"{d.element} *scratch, {d.element} *out, int n", body)
    d.variable("n", threads * d.between(1, 4))
    d.buffer("scratch", "n")
    d.buffer("out", "n")
    d.launch("relay", "n / BLOCK, BLOCK", "scratch, out, n")
    d.read_back("out", "n")


def conditional_barrier(d: Draft) -> None:
    threads = block_size(d)
    uniform = (
        "if (blockIdx.x % 2 == 0)",
        "if (n > 10)",
        "if (t < BLOCK)",
        "if (i / BLOCK != 1)",
    )
    uniform_loops = (
        "for (int k = 0; k <= blockIdx.x; ++k)",
        "for (int k = t; k < 2 * BLOCK; k += BLOCK)",
    )
    divergent = (
        "if (i < n)",
        "if (t % 2 == 0)",
        "for (int k = t; k < BLOCK + 10; k += BLOCK)",
    )
    body = f"""{_load(d)}
        {d.element} sum = 0;
        {d.slip(d.pick(*uniform, *uniform_loops), *divergent, chance=0.7)} {{
        {_SYNC}
        sum += s[BLOCK - 1 - t];
        }}
        if (i < n) out[i] = sum;"""
    run_blocks(d, "mirror", body, threads)


PATTERNS = (
    *(
        exchange,
        reduction,
        reduction,
        warp_tail,
        scan,
        next_turn,
        matrix_product,
        transpose,
    ),
    *(broadcast, accumulate, histogram, in_place, across_blocks, conditional_barrier),
)
