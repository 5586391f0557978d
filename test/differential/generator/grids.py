"""Patterns that lay a grid over a buffer in global memory."""

from .program import Draft


def _line(d: Draft, per_thread: int = 1) -> str:
    """Declares n and threads, and returns the parameters of a kernel from in to out."""
    threads = d.pick(32, 64, 96, 128, 256)
    d.variable("n", d.size(threads * per_thread, 5 if per_thread == 1 else 3))
    d.variable("threads", threads)
    return f"const {d.element} *in, {d.element} *out, int n"


def _run(d: Draft, name: str, blocks: str) -> None:
    d.buffer("in", "n")
    d.buffer("out", "n")
    d.variable("blocks", blocks)
    d.launch(name, "blocks, threads", "in, out, n")
    d.read_back("out", "n")


def elementwise(d: Draft) -> None:
    parameters = _line(d)
    blocks = d.blocks_or_too_few("n", "threads")
    inside, outside = d.slip(
        ("i < n", "i >= n"),
        ("", ""),
        ("i <= n", "i > n"),
        ("threadIdx.x < n", "threadIdx.x >= n"),
        ("blockIdx.x < n", "blockIdx.x >= n"),
    )
    index = d.slip(
        "", "blockIdx.x * gridDim.x + threadIdx.x", "threadIdx.x", chance=0.15
    )
    source = d.slip(
        d.pick("i", "i", "n - 1 - i", "(i + 1) % n", "i / 2"), "n - i", "i + 1"
    )
    body = d.guarded(inside, outside, f"out[i] = 2 * in[{source}];")
    d.kernel("scale", parameters, f"{d.index_type()} i = {index or d.index()};\n{body}")
    _run(d, "scale", blocks)


def unguarded(d: Draft) -> None:
    """Right only with an exact fit or with padding."""
    threads = d.pick(32, 64, 128)
    padded = d.chance(0.5)
    exact = threads * d.between(1, 6)
    d.variable(
        "n",
        d.size(threads) if padded else d.slip(exact, exact + 1, exact + threads // 2),
    )
    d.variable("threads", threads)
    up = "(n + threads - 1) / threads"
    d.variable(
        "blocks", up if padded else d.slip(d.pick(up, "n / threads"), "n / threads + 1")
    )
    d.buffer("out", d.slip("blocks * threads", "n", "n + 16") if padded else "n")
    body = f"{d.index_type()} i = {d.index()};\nout[i] = i;"
    d.kernel("iota", f"{d.element} *out", body)
    d.launch("iota", "blocks, threads", "out")
    d.read_back("out", "n")


def stride_loop(d: Draft) -> None:
    parameters = _line(d)
    test = d.slip("i < n", "i <= n", chance=0.3)
    stride = d.slip("blockDim.x * gridDim.x", "blockDim.x * blockDim.x")
    of = d.pick("int", "unsigned", "size_t")
    work = f"out[i] = in[{d.slip('i', 'i + 1', 'i + threadIdx.x', chance=0.3)}] + 1;"
    loop = d.pick(
        f"for ({of} i = {d.index()}; {test}; i += {stride}) {{\n{work}\n}}",
        f"{of} i = {d.index()};\nwhile ({test}) {{\n{work}\ni += {stride};\n}}",
    )
    d.kernel("increment", parameters, loop)
    _run(d, "increment", str(d.between(1, 3)))


def several_per_thread(d: Draft) -> None:
    items = d.pick(2, 3, 4)
    d.constant("ITEMS", items)
    parameters = _line(d, items)
    first, step = d.pick(
        (f"({d.index()}) * ITEMS", "k"),
        ("blockIdx.x * blockDim.x * ITEMS + threadIdx.x", "k * blockDim.x"),
    )
    test = d.slip("i < n", "first < n", "i <= n")
    body = f"""int first = {first};
        for (int k = 0; k < ITEMS; ++k) {{
        int i = first + {step};
        if ({test}) out[i] = in[i] * in[i];
        }}"""
    d.kernel("square", parameters, body)
    d.variable("chunk", "threads * ITEMS")
    _run(d, "square", d.blocks_or_too_few("n", "chunk", 0.5))


def neighbours(d: Draft) -> None:
    parameters = _line(d)
    left = d.pick("i > 0 ? in[i - 1] : 0", "in[max(i - 1, 0)]", "in[(i + n - 1) % n]")
    left = d.pick(left, left, "(unsigned)(i - 1) < n ? in[i - 1] : 0")
    left = d.slip(
        left, "in[i - 1]", "i >= 0 ? in[i - 1] : 0", "in[(i - 1) % n]", chance=0.35
    )
    right = d.pick(
        "i + 1 < n ? in[i + 1] : 0", "in[min(i + 1, n - 1)]", "in[(i + 1) % n]"
    )
    right = d.slip(right, "i < n ? in[i + 1] : 0", "in[min(i + 1, n)]")
    work = f"{d.element} left = {left};\n{d.element} right = {right};\nout[i] = right - left;"
    d.kernel(
        "slope",
        parameters,
        f"int i = {d.index()};\n{d.guarded('i < n', 'i >= n', work)}",
    )
    _run(d, "slope", d.blocks_or_too_few("n", "threads"))


def sized_in_bytes(d: Draft) -> None:
    parameters = _line(d)
    body = d.guarded("i < n", "i >= n", "out[i] = in[i];")
    d.kernel("duplicate", parameters, f"{d.index_type()} i = {d.index()};\n{body}")
    each = f"sizeof({d.element})"
    if d.chance(0.4):
        d.allocate(
            "pool", d.element, d.slip(f"2 * n * {each}", f"(2 * n - 1) * {each}")
        )
        d.host(
            f"{d.element} *out = pool;\n{d.element} *in = pool + {d.slip('n', f'n * {each}')};"
        )
    else:
        wrong = "n", "n * sizeof(float)", f"(n - 1) * {each}", f"n + {each}"
        d.allocate("in", d.element, d.slip(f"n * {each}", *wrong, chance=0.8))
        d.buffer("out", "n")
    d.launch("duplicate", f"{d.blocks('n', 'threads')}, threads", "in, out, n")
    d.read_back("out", "n")


def vectors(d: Draft) -> None:
    d.element, width = "float", d.pick(2, 4)
    parameters = _line(d, width)
    test = d.pick(f"i < n / {width}", f"{width} * i + {width - 1} < n")
    test = d.slip(test, f"{width} * i < n", "i < n", f"i <= n / {width}", chance=0.7)
    body = f"""int i = {d.index()};
        if ({test}) {{
        float{width} v = ((const float{width} *)in)[i];
        v.x += v.y;
        ((float{width} *)out)[i] = v;
        }}
        int tail = n / {width} * {width} + i;
        if (tail < n) out[tail] = in[tail];"""
    d.kernel("mix", parameters, body)
    d.variable("groups", f"(n + {width - 1}) / {width}")
    _run(d, "mix", d.blocks("groups", "threads"))


def _plane(d: Draft) -> str:
    """Declares width, height, block and grid, and returns the kernel's coordinates."""
    x, y = d.pick((8, 8), (16, 4), (16, 8), (4, 8), (32, 2))
    d.variable("width", d.size(x, 4))
    d.variable("height", d.size(y, 4))
    d.host(f"dim3 block({x}, {y});")
    across = d.blocks_or_too_few("width", "block.x", 0.08)
    down = d.blocks_or_too_few("height", "block.y", 0.08)
    wrong = f"({down}, {across})", f" = ({across}, {down})", f"({across})"
    d.host(f"dim3 grid{d.slip(f'({across}, {down})', *wrong, chance=0.15)};")
    of = d.index_type()
    return f"{of} x = {d.index('x')};\n{of} y = {d.index('y')};"


def _plane_guard(d: Draft, work: str) -> str:
    inside, outside = d.slip(
        ("x < width && y < height", "x >= width || y >= height"),
        ("x < width || y < height", "x >= width && y >= height"),
        ("x < width", "x >= width"),
        ("y < height", "y >= height"),
        ("x <= width && y <= height", "x > width || y > height"),
        ("", ""),
        chance=0.4,
    )
    return d.guarded(inside, outside, work)


def image(d: Draft) -> None:
    coordinates = _plane(d)
    source = d.pick("y * width + x", "x * height + y", "(height - 1 - y) * width + x")
    source = d.slip(
        source,
        "x * width + y",
        "y * height + x",
        "(height - y) * width + x",
        chance=0.25,
    )
    d.buffer("in", "width * height")
    d.buffer("out", "width * height")
    body = f"{coordinates}\n{_plane_guard(d, f'out[y * width + x] = in[{source}];')}"
    if d.chance(0.4):
        d.top(f"struct Image {{\n{d.element} *pixels;\nint width, height;\n}};")
        unpack = (
            f"{d.element} *out = to.pixels;\nint width = to.width, height = to.height;"
        )
        d.kernel("remap", f"const {d.element} *in, Image to", f"{unpack}\n{body}")
        d.host(
            "Image target;\ntarget.pixels = out;\ntarget.width = width;\ntarget.height = height;"
        )
        d.launch("remap", "grid, block", "in, target")
    else:
        d.kernel(
            "remap",
            f"const {d.element} *in, {d.element} *out, int width, int height",
            body,
        )
        d.launch("remap", "grid, block", "in, out, width, height")
    d.read_back("out", "width * height")


def pitched(d: Draft) -> None:
    coordinates, of = _plane(d), d.element
    row = d.pick(
        f"({of} *)((char *)out + y * pitch)", f"out + y * (pitch / sizeof({of}))"
    )
    work = f"{of} *row = {d.slip(row, 'out + y * pitch', chance=0.3)};\nrow[x] = x + y;"
    parameters = f"{of} *out, size_t pitch, int width, int height"
    d.kernel("ramp", parameters, f"{coordinates}\n{_plane_guard(d, work)}")
    d.host(f"{of} *out;\nsize_t pitch;\nsize_t rowBytes = width * sizeof({of});")
    d.host("CHECK(cudaMallocPitch((void **)&out, &pitch, rowBytes, height));")
    d.launch("ramp", "grid, block", "out, pitch, width, height")
    d.host(f"{of} *result = new {of}[width * height];")
    d.host(
        "CHECK(cudaMemcpy2D(result, rowBytes, out, pitch, rowBytes, height, cudaMemcpyDeviceToHost));"
    )


def volume(d: Draft) -> None:
    block = d.pick((4, 4, 4), (8, 4, 2), (4, 2, 2))
    for axis, extent in zip("xyz", block, strict=True):
        d.variable(f"n{axis}", d.size(extent, 3))
    d.host(f"dim3 block{block};")
    counts = [d.blocks_or_too_few(f"n{axis}", f"block.{axis}", 0.07) for axis in "xyz"]
    d.host(f"dim3 grid({', '.join(counts[: d.slip(3, 2, chance=0.1)])});")
    axes = d.slip("xyz", "xy", "xz", "yz", chance=0.4)
    inside = " && ".join(f"{axis} < n{axis}" for axis in axes)
    outside = " || ".join(f"{axis} >= n{axis}" for axis in axes)
    cell = d.pick("(z * ny + y) * nx + x", "x + y * nx + z * nx * ny")
    d.top(
        f"__device__ int cell(int x, int y, int z, int nx, int ny) {{\nreturn {cell};\n}}"
    )
    source = d.slip(
        "x, y, z, nx, ny", "x, y, z + 1, nx, ny", "z, y, x, nx, ny", "x, y, z, nx, nx"
    )
    work = f"out[{cell}] = in[cell({source})];"
    coordinates = "".join(f"int {axis} = {d.index(axis)};\n" for axis in "xyz")
    parameters = f"const {d.element} *in, {d.element} *out, int nx, int ny, int nz"
    d.kernel("sweep", parameters, coordinates + d.guarded(inside, outside, work))
    d.buffer("in", "nx * ny * nz")
    d.buffer("out", "nx * ny * nz")
    d.launch("sweep", "grid, block", "in, out, nx, ny, nz")
    d.read_back("out", "nx * ny * nz")


def block_per_row(d: Draft) -> None:
    d.variable("rows", d.between(3, 12))
    d.variable("columns", d.between(20, 150))
    start = d.slip(
        "blockIdx.x * columns",
        "(blockIdx.x + 1) * columns",
        "blockIdx.x * blockDim.x",
        chance=0.3,
    )
    body = f"""const {d.element} *row = in + {start};
        for (int c = threadIdx.x; c {d.slip("<", "<=", chance=0.3)} columns; c += blockDim.x) {{
        out[blockIdx.x * columns + c] = row[c] - row[0];
        }}"""
    d.kernel("centre", f"const {d.element} *in, {d.element} *out, int columns", body)
    d.buffer("in", "rows * columns")
    d.buffer("out", "rows * columns")
    d.launch(
        "centre", f"{d.slip('rows', 'rows + 1')}, {d.pick(32, 64)}", "in, out, columns"
    )
    d.read_back("out", "rows * columns")


PATTERNS = (
    *(elementwise, elementwise, unguarded, stride_loop, several_per_thread, neighbours),
    *(sized_in_bytes, vectors, image, image, pitched, volume, block_per_row),
)
