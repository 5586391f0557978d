"""Patterns that index shared, constant and local arrays. Their barriers are right."""

from .program import Draft


def run_blocks(d: Draft, name: str, body: str, threads: int, shared: str = "") -> None:
    """Launches a kernel from in to out, which both have n elements, in blocks of BLOCK."""
    d.kernel(name, f"const {d.element} *in, {d.element} *out, int n", body)
    d.variable("n", d.size(threads, 4))
    d.buffer("in", "n")
    d.buffer("out", "n")
    shape = ", ".join(filter(None, (d.blocks("n", "BLOCK"), "BLOCK", shared)))
    d.launch(name, shape, "in, out, n")
    d.read_back("out", "n")


def block_size(d: Draft) -> int:
    threads = d.pick(64, 64, 128, 256)
    d.constant("BLOCK", threads)
    return threads


def halo(d: Draft) -> None:
    threads = block_size(d)
    d.constant("RADIUS", d.between(1, 3))
    extent = d.slip("BLOCK + 2 * RADIUS", "BLOCK + RADIUS", "BLOCK", chance=0.25)
    inside = d.slip(
        "at >= 0 && at < n", "at < n", "at >= 0", "at >= 0 && at <= n", chance=0.4
    )
    body = f"""__shared__ {d.element} tile[{extent}];
        for (int k = threadIdx.x; k < BLOCK + 2 * RADIUS; k += BLOCK) {{
        int at = blockIdx.x * blockDim.x + k - RADIUS;
        tile[k] = {inside} ? in[at] : 0;
        }}
        __syncthreads();
        int centre = threadIdx.x{d.slip(" + RADIUS", "", " + RADIUS + 1", chance=0.4)};
        {d.element} sum = 0;
        for (int k = -RADIUS; k <= RADIUS; ++k) sum += tile[centre + k];
        int i = {d.index()};
        if (i < n) out[i] = sum;"""
    run_blocks(d, "blur", body, threads)


def staged(d: Draft) -> None:
    threads, of = block_size(d), d.element
    if d.chance(0.5):
        array = f"extern __shared__ {of} stage[];"
        shared = d.slip(f"BLOCK * sizeof({of})", "BLOCK", "BLOCK * sizeof(float)", "")
    else:
        array, shared = (
            f"__shared__ {of} stage[{d.slip('BLOCK', '64', 'BLOCK - 1', chance=0.3)}];",
            "",
        )
    slot = d.slip("t", "i", chance=0.2)
    other = d.slip(
        d.pick("BLOCK - 1 - t", "t ^ 1", "(t + 1) % BLOCK"),
        "BLOCK - t",
        "t + 1",
        "t - 1",
    )
    body = f"""{array}
        int t = threadIdx.x, i = {d.index()};
        stage[{slot}] = i < n ? in[i] : 0;
        __syncthreads();
        if (i < n) out[i] = stage[{other}];"""
    run_blocks(d, "shuffle", body, threads, shared)


def window(d: Draft) -> None:
    threads, taps = block_size(d), d.between(3, 6)
    d.constant("TAPS", taps)
    d.top(
        f"__constant__ {d.element} weights[{d.slip('TAPS', 'TAPS - 1', chance=0.25)}];"
    )
    source = d.slip("min(i + k, n - 1)", "i + k", chance=0.25)
    work = f"""{d.element} recent[{d.slip("TAPS", "4", chance=0.25)}];
        for (int k = 0; k < TAPS; ++k) recent[k] = in[{source}];
        {d.element} sum = 0;
        for (int k = {d.slip("TAPS - 1", "TAPS")}; k >= 0; k--) sum += weights[k] * recent[k];
        out[i] = sum;"""
    run_blocks(
        d,
        "convolve",
        f"int i = {d.index()};\n{d.guarded('i < n', 'i >= n', work)}",
        threads,
    )


def transpose_body(d: Draft, load: str, store: str, barrier: str) -> None:
    """Transposes through a square tile, under the given guards."""
    tile = d.pick(8, 16)
    d.constant("TILE", tile)
    body = f"""__shared__ {d.element} tile[TILE][TILE{d.pick("", " + 1")}];
        int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
        if ({load}) tile[threadIdx.y][threadIdx.x] = in[y * width + x];
        {barrier}
        x = blockIdx.y * TILE + threadIdx.x;
        y = blockIdx.x * TILE + threadIdx.y;
        if ({store}) out[y * height + x] = tile[threadIdx.x][threadIdx.y];"""
    d.kernel(
        "transpose",
        f"const {d.element} *in, {d.element} *out, int width, int height",
        body,
    )
    d.variable("width", d.size(tile, 3))
    d.variable("height", d.size(tile, 3))
    d.buffer("in", "width * height")
    d.buffer("out", "width * height")
    d.host(f"dim3 grid({d.blocks('width', 'TILE')}, {d.blocks('height', 'TILE')});")
    d.launch("transpose", "grid, dim3(TILE, TILE)", "in, out, width, height")
    d.read_back("out", "width * height")


def transpose(d: Draft) -> None:
    load = d.slip(
        "x < width && y < height", "x < width", "x < width || y < height", chance=0.4
    )
    store = d.slip(
        "x < height && y < width", "x < height", "x < height && y <= width", chance=0.7
    )
    transpose_body(d, load, store, "__syncthreads();")


PATTERNS = (halo, staged, window, transpose)
