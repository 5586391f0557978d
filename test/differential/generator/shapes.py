"""Patterns over planes and volumes, whose extents come from the command line."""

from .program import Draft
from .sizes import buffers, kernel


def _plane(d: Draft) -> tuple[int, int]:
    """Reads w and h, and declares the block, which it returns."""
    d.element = "float"
    d.inputs(w=d.pick(64, 256, 640), h=d.pick(64, 128, 480))
    if d.chance(0.4):
        most = d.pick(4096, 8192)
        d.reject(f"w > {most} || h > {most}")
    x, y = d.pick((16, 16), (16, 16), (32, 8), (8, 8), (32, 32))
    d.host(f"dim3 block({x}, {y});")
    return x, y


def _coordinates(d: Draft, axes: str = "xy") -> str:
    of = d.pick("int", "int", "const int", "unsigned")
    return "".join(f"{of} {axis} = {d.index(axis)};\n" for axis in axes)


def _finish(d: Draft, name: str, body: str, shape: str) -> None:
    kernel(d, name, body, "int w, int h")
    buffers(d, "w * h")
    d.launch(name, shape, "in, out, w, h")
    d.read_back("out", "w * h")


def image(d: Draft) -> None:
    _plane(d)
    across = d.blocks_or_too_few("w", "block.x", 0.1)
    down = d.blocks_or_too_few("h", "block.y", 0.1)
    d.host(
        f"dim3 grid({d.slip(f'{across}, {down}', f'{down}, {across}', chance=0.15)});"
    )
    inside, outside = d.slip(
        ("x < w && y < h", "x >= w || y >= h"),
        ("x < w", "x >= w"),
        ("x < h && y < w", "x >= h || y >= w"),
        ("x <= w && y <= h", "x > w || y > h"),
        chance=0.3,
    )
    source = d.pick("y * w + x", "x * h + y", "(h - 1 - y) * w + x")
    source = d.slip(source, "x * w + y", "y * h + x", chance=0.3)
    work = d.guarded(inside, outside, f"out[y * w + x] = in[{source}];")
    _finish(d, "remap", _coordinates(d) + work, "grid, block")


def whole_tiles(d: Draft) -> None:
    x, y = _plane(d)
    test = f"w % {x} != 0 || h % {y} != 0"
    d.reject(
        d.slip(test, "", "", f"w % {x} != 0", f"w * h % {x * y} != 0", chance=0.65)
    )
    d.host("dim3 grid(w / block.x, h / block.y);")
    body = f"{_coordinates(d)}out[y * w + x] = 1 - in[y * w + x];"
    _finish(d, "invert", body, "grid, block")


def flattened(d: Draft) -> None:
    d.element = "float"
    d.inputs(w=d.pick(64, 100), h=d.pick(32, 64))
    d.constant("BLOCK", d.pick(128, 256))
    d.variable("total", d.slip("w * h", "w * w", chance=0.2))
    test = d.slip("i < w * h", "i <= w * h", "i < w * w", chance=0.3)
    body = f"int i = {d.index()};\nif ({test}) out[i] = in[i] / 2;"
    _finish(d, "dim", body, f"{d.blocks_or_too_few('total', 'BLOCK', 0.3)}, BLOCK")


def block_per_row(d: Draft) -> None:
    d.element = "float"
    d.inputs(w=d.pick(100, 256), h=d.pick(16, 100))
    start = d.slip("blockIdx.x * w", "blockIdx.x * h", chance=0.25)
    work = f"out[blockIdx.x * w + x] = in[{start} + x];"
    if d.chance(0.4):
        d.reject(d.slip("w > 1024", "", "h > 1024"))
        _finish(d, "copyRows", f"int x = threadIdx.x;\n{work}", "h, w")
    else:
        test = d.slip("x < w", "x <= w", chance=0.3)
        body = f"for (int x = threadIdx.x; {test}; x += blockDim.x) {work}"
        _finish(d, "copyRows", body, f"{d.slip('h', 'w', chance=0.2)}, 128")


def product(d: Draft) -> None:
    d.element = "float"
    d.inputs(m=d.pick(16, 32), n=d.pick(32, 48), depth=d.pick(8, 16))
    d.constant("TILE", d.pick(8, 16))
    inside, outside = d.slip(
        ("y < m && x < n", "y >= m || x >= n"),
        ("x < m && y < n", "x >= m || y >= n"),
        ("", ""),
        chance=0.3,
    )
    left = d.slip("y * depth + k", "y * n + k", chance=0.2)
    right = d.slip("k * n + x", "k * depth + x", chance=0.2)
    work = f"""float sum = 0;
        for (int k = 0; k < depth; ++k) sum += a[{left}] * b[{right}];
        c[y * n + x] = sum;"""
    parameters = "const float *a, const float *b, float *c, int m, int n, int depth"
    d.kernel("multiply", parameters, _coordinates(d) + d.guarded(inside, outside, work))
    d.buffer("a", "m * depth")
    d.buffer("b", "depth * n")
    d.buffer("c", "m * n")
    across, down = (d.blocks_or_too_few(size, "TILE", 0.1) for size in "nm")
    shape = f"dim3({across}, {down}), dim3(TILE, TILE)"
    d.launch("multiply", shape, "a, b, c, m, n, depth")
    d.read_back("c", "m * n")


def volume(d: Draft) -> None:
    d.element = "float"
    d.inputs(nx=d.pick(32, 64), ny=d.pick(16, 32), nz=d.pick(8, 16))
    if d.chance(0.4):
        d.reject("nx > 512 || ny > 512 || nz > 512")
    d.host(f"dim3 block{d.pick((8, 8, 8), (8, 8, 4), (16, 4, 4))};")
    counts = [d.blocks_or_too_few(f"n{axis}", f"block.{axis}", 0.08) for axis in "xyz"]
    d.host(f"dim3 grid({', '.join(counts[: d.slip(3, 2, chance=0.1)])});")
    axes = d.slip("xyz", "xy", "xz", chance=0.3)
    inside = " && ".join(f"{axis} < n{axis}" for axis in axes)
    outside = " || ".join(f"{axis} >= n{axis}" for axis in axes)
    cell = d.pick("(z * ny + y) * nx + x", "x + y * nx + z * nx * ny")
    cell = d.slip(cell, "(z * nx + y) * nx + x", "(z * nz + y) * nx + x", chance=0.25)
    work = d.guarded(inside, outside, f"int at = {cell};\nout[at] = in[at];")
    kernel(d, "sweep", _coordinates(d, "xyz") + work, "int nx, int ny, int nz")
    buffers(d, "nx * ny * nz")
    d.launch("sweep", "grid, block", "in, out, nx, ny, nz")
    d.read_back("out", "nx * ny * nz")


PATTERNS = (image, image, whole_tiles, flattened, block_per_row, product, volume)
