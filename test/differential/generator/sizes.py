"""Patterns with one size from the command line."""

from .program import Draft


def begin(d: Draft) -> int:
    """Reads n and defines BLOCK, which it returns. The default passes every check."""
    d.element = d.pick("float", "float", "float", "double")
    threads = d.pick(32, 64, 128, 256, 256, 512)
    d.inputs(n=d.pick(1024, 2048, 4096))
    d.constant("BLOCK", threads)
    return threads


def kernel(d: Draft, name: str, body: str, more: str = "int n") -> None:
    parameters = f"const {d.element} *in, {d.element} *out", more
    d.kernel(name, ", ".join(filter(None, parameters)), body)


def guarded_kernel(d: Draft, name: str, chance: float = 0.25) -> None:
    inside, outside = d.slip(
        ("i < n", "i >= n"), ("", ""), ("i <= n", "i > n"), chance=chance
    )
    source = d.pick("i", "i", "i", "n - 1 - i")
    body = d.guarded(inside, outside, f"out[i] = 2 * in[{source}];")
    kernel(d, name, f"{d.index_type()} i = {d.index()};\n{body}")


def buffers(d: Draft, count: str = "n") -> None:
    d.buffer("in", count)
    d.buffer("out", count)


def _finish(d: Draft, name: str, shape: str, count: str = "n") -> None:
    buffers(d, count)
    d.launch(name, shape, "in, out, n")
    d.read_back("out", "n")


def elementwise(d: Draft) -> None:
    begin(d)
    guarded_kernel(d, "scale", 0.4)
    _finish(d, "scale", f"{d.blocks_or_too_few('n', 'BLOCK', 0.4)}, BLOCK")


def bands(d: Draft) -> None:
    """The block depends on the size."""
    begin(d)
    edge, small, large = d.pick(300, 512, 1000, 5000), d.pick(32, 64), d.pick(128, 256)
    choice = d.pick(
        f"int threads = n < {edge} ? {small} : {large};",
        f"int threads = {large};\nif (n <= {edge}) threads = {small};",
        f"int threads = n < {edge} ? {small} : n < {8 * edge} ? {large} : 1024;",
        "int threads = n < BLOCK ? n : BLOCK;",
        "int threads = 32;\nwhile (threads < n && threads < 1024) threads *= 2;",
    )
    wrong = (
        f"int threads = n < {d.pick(1500, 2048)} ? n : BLOCK;",
        "int threads = 32;\nwhile (threads < n && threads <= 1024) threads *= 2;",
    )
    d.host(d.slip(choice, *wrong, chance=0.25))
    blocks = d.blocks("n", "threads")
    wrong = d.blocks("n", str(large)), f"n < {edge} ? 1 : {blocks}"
    d.variable("blocks", d.slip(blocks, *wrong))
    guarded_kernel(d, "scale", 0.15)
    _finish(d, "scale", "blocks, threads")


def two_paths(d: Draft) -> None:
    """Small or round sizes get a kernel of their own."""
    begin(d)
    guarded_kernel(d, "general", 0.15)
    kernel(d, "fast", f"int i = {d.index()};\nout[i] = 2 * in[i];", "")
    buffers(d)
    shape, test, *wrong = d.pick(
        ("1, n", d.pick("n <= 1024", "n < BLOCK"), "n <= 1025", "n < 2048"),
        ("n / BLOCK, BLOCK", "n % BLOCK == 0", "n % 16 == 0", "n >= BLOCK"),
    )
    d.host(f"if ({d.slip(test, *wrong)}) {{")
    d.launch("fast", shape, "in, out")
    d.host("} else {")
    d.launch("general", f"{d.blocks('n', 'BLOCK')}, BLOCK", "in, out, n")
    d.host("}")
    d.read_back("out", "n")


def tail_launch(d: Draft) -> None:
    begin(d)
    kernel(d, "body", f"int i = {d.index()};\nout[i] = in[i] + 1;", "")
    buffers(d)
    d.host("int full = n / BLOCK;\nint done = full * BLOCK;")
    d.host(f"int rest = {d.pick('n % BLOCK', 'n - done')};")
    d.host(f"if ({d.slip('full > 0', 'n > 0', chance=0.2)}) {{")
    d.launch("body", "full, BLOCK", "in, out")
    d.host(f"}}\nif ({d.slip('rest > 0', 'rest > 1', 'rest >= 0', chance=0.25)}) {{")
    start = d.slip("done", "full", "done + 1", chance=0.25)
    if d.chance(0.5):
        threads = d.slip("rest", "BLOCK", chance=0.3)
        d.launch("body", f"1, {threads}", f"in + {start}, out + {start}")
    else:
        body = "int i = first + threadIdx.x;\nif (i < n) out[i] = in[i] + 1;"
        kernel(d, "tail", body, "int first, int n")
        threads = d.slip("BLOCK", "16", chance=0.3)
        d.launch("tail", f"1, {threads}", f"in, out, {start}, n")
    d.host("}")
    d.read_back("out", "n")


def tail_loop(d: Draft) -> None:
    """Each thread takes a group of elements, and one takes what is left."""
    begin(d)
    d.constant("ITEMS", d.pick(2, 4))
    test = d.slip("i < groups", "i <= groups", "i * ITEMS < n", chance=0.35)
    end = d.slip("k < n", "k <= n", "k < n - 1", chance=0.3)
    body = f"""int i = {d.index()};
        int groups = n / ITEMS;
        if ({test}) {{
        for (int k = 0; k < ITEMS; ++k) out[i * ITEMS + k] = in[i * ITEMS + k];
        }}
        if (i == 0) {{
        for (int k = groups * ITEMS; {end}; ++k) out[k] = in[k];
        }}"""
    kernel(d, "duplicate", body)
    d.variable("groups", d.slip("(n + ITEMS - 1) / ITEMS", "n / ITEMS", chance=0.3))
    _finish(d, "duplicate", "(groups + BLOCK - 1) / BLOCK, BLOCK")


def multiples_only(d: Draft) -> None:
    """No guard: the host must reject other sizes, or pad the buffers."""
    begin(d)
    kernel(d, "negate", f"{d.index_type()} i = {d.index()};\nout[i] = -in[i];")
    if d.chance(0.65):
        test = d.pick("n % BLOCK != 0", "n % BLOCK", "n / BLOCK * BLOCK != n")
        d.reject(d.slip(test, "", "", "n % 16 != 0", "n < BLOCK"))
        blocks = d.pick("n / BLOCK", "n / BLOCK", "(n + BLOCK - 1) / BLOCK")
        _finish(d, "negate", f"{d.slip(blocks, 'n / BLOCK + 1', chance=0.3)}, BLOCK")
    else:
        d.variable("padded", "(n + BLOCK - 1) / BLOCK * BLOCK")
        blocks = d.slip("padded / BLOCK", "n / BLOCK + 1", "n / BLOCK")
        _finish(d, "negate", f"{blocks}, BLOCK", d.slip("padded", "n", chance=0.3))


def stride_loop(d: Draft) -> None:
    begin(d)
    stride = d.slip("blockDim.x * gridDim.x", "2 * blockDim.x * gridDim.x", chance=0.2)
    of, test = d.pick("int", "unsigned", "size_t"), d.slip("<", "<=", chance=0.25)
    work = f"out[i] = in[{d.slip('i', 'i + 1', chance=0.15)}] + 1;"
    loop = d.pick(
        f"for ({of} i = {d.index()}; i {test} n; i += {stride}) {{\n{work}\n}}",
        f"{of} i = {d.index()};\nwhile (i {test} n) {{\n{work}\ni += {stride};\n}}",
    )
    once = f"{of} i = {d.index()};\nif (i < n) {work}"
    kernel(d, "increment", d.slip(loop, once, chance=0.25))
    cap = d.pick(32, 80, 1024, 4096)
    wanted = f"int blocks = {d.blocks('n', 'BLOCK')};"
    blocks = d.pick(
        f"int blocks = {cap};",
        f"{wanted}\nif (blocks > {cap}) blocks = {cap};",
        f"{wanted}\nblocks = blocks < {cap} ? blocks : {cap};",
    )
    d.host(d.slip(blocks, "int blocks = n / BLOCK;", chance=0.25))
    _finish(d, "increment", "blocks, BLOCK")


def fixed_buffer(d: Draft) -> None:
    begin(d)
    d.constant("CAPACITY", d.pick(4096, 5000, 10000, 65536))
    guarded_kernel(d, "scale", 0.1)
    wrong = "", "", "n > CAPACITY + 1", f"n > CAPACITY * sizeof({d.element})"
    d.reject(d.slip(d.pick("n > CAPACITY", "n >= CAPACITY"), *wrong, chance=0.6))
    _finish(d, "scale", f"{d.blocks('n', 'BLOCK')}, BLOCK", "CAPACITY")


def one_block(d: Draft) -> None:
    """The whole input goes through shared memory."""
    d.element, most = "float", d.pick(256, 512, 1024)
    d.inputs(n=d.pick(64, 100, 256))
    d.constant("MOST", most)
    d.reject(d.slip("n > MOST", "", f"n > {2 * most}", "n > MOST + 1"))
    array, shared = "__shared__ float s[MOST];", ""
    if d.chance(0.4):
        array = "extern __shared__ float s[];"
        shared = d.slip(", n * sizeof(float)", ", n", chance=0.3)
    threads, each = d.pick(
        ("n", "int t = threadIdx.x;\n"),
        ("128", "for (int t = threadIdx.x; t < n; t += blockDim.x) "),
    )
    mirrored = d.slip("n - 1 - t", "n - t", chance=0.2)
    again = each if each.startswith("for") else ""
    body = f"""{array}
        {each}s[t] = in[t];
        __syncthreads();
        {again}out[t] = s[{mirrored}];"""
    kernel(d, "reverse", body)
    _finish(d, "reverse", f"1, {threads}{shared}")


def partial_sums(d: Draft) -> None:
    begin(d)
    load = d.slip("i < n ? in[i] : 0", "in[i]", "i <= n ? in[i] : 0", chance=0.3)
    body = f"""__shared__ {d.element} s[BLOCK];
        int t = threadIdx.x, i = {d.index()};
        s[t] = {load};
        __syncthreads();
        for (int k = BLOCK / 2; k > 0; k /= 2) {{
        if (t < k) s[t] += s[t + k];
        __syncthreads();
        }}
        if (t == 0) out[blockIdx.x] = s[0];"""
    kernel(d, "reduce", body)
    d.variable("blocks", d.blocks("n", "BLOCK"))
    d.buffer("in", "n")
    d.buffer("out", d.slip("blocks", "n / BLOCK", "1024", "(n + BLOCK - 1) / BLOCK"))
    d.launch("reduce", "blocks, BLOCK", "in, out, n")


def neighbours(d: Draft) -> None:
    begin(d)
    left = d.pick("i > 0 ? in[i - 1] : 0", "in[max(i - 1, 0)]", "in[(i + n - 1) % n]")
    right = d.pick("i + 1 < n ? in[i + 1] : 0", "in[min(i + 1, n - 1)]")
    work = f"""{d.element} left = {d.slip(left, "in[i - 1]", chance=0.2)};
        {d.element} right = {d.slip(right, "in[min(i + 1, n)]", "in[i + 1]", chance=0.3)};
        out[i] = right - left + in[{d.slip("0", "1", chance=0.2)}];"""
    kernel(d, "slope", f"int i = {d.index()};\n{d.guarded('i < n', 'i >= n', work)}")
    _finish(d, "slope", f"{d.blocks_or_too_few('n', 'BLOCK')}, BLOCK")


def count_down(d: Draft) -> None:
    """Each thread sums a window that ends at its own element."""
    begin(d)
    d.constant("WINDOW", d.pick(3, 4, 5))
    loop, at = d.slip(
        d.pick(
            ("int k = count - 1; k >= 0; --k", "i - k"),
            ("unsigned k = count; k > 0; --k", "i + 1 - k"),
            ("unsigned k = count - 1; k < count; --k", "i - k"),
        ),
        ("unsigned k = count - 1; k >= 0; --k", "i - k"),
        ("size_t k = count - 1; k >= 0; --k", "i - k"),
        ("unsigned k = count; k > 0; --k", "i - k"),
        ("unsigned k = count; k > 0; k -= 2", "i + 1 - k"),
        chance=0.6,
    )
    work = f"""int count = min(i + 1, WINDOW);
        {d.element} sum = 0;
        for ({loop}) sum += in[{at}];
        out[i] = sum;"""
    kernel(d, "smooth", f"int i = {d.index()};\n{d.guarded('i < n', 'i >= n', work)}")
    _finish(d, "smooth", f"{d.blocks('n', 'BLOCK')}, BLOCK")


def narrow_counter(d: Draft) -> None:
    d.element = "float"
    d.inputs(n=d.pick(64, 100, 128))
    of, most, step = d.pick(
        ("unsigned char", 255, 32),
        ("short", 32767, 1024),
        ("unsigned short", 65535, 1024),
    )
    d.reject(d.slip(f"n > {most + 1 - step}", "", f"n > {most}", chance=0.6))
    loop = f"for ({of} i = threadIdx.x; i < n; i += blockDim.x) out[i] = in[i];"
    kernel(d, "duplicate", loop)
    _finish(d, "duplicate", f"1, {step}")


def scaled_index(d: Draft) -> None:
    """A product on the way to a small index."""
    begin(d)
    factor = d.pick(1000, 4096, 44100)
    d.top(f"#define RATE {factor}")
    ticks = d.slip("(long long)i * RATE", "i * RATE", chance=0.6)
    work = f"long long ticks = {ticks};\nout[i] = in[ticks / RATE];"
    kernel(d, "retime", f"int i = {d.index()};\n{d.guarded('i < n', 'i >= n', work)}")
    _finish(d, "retime", f"{d.blocks('n', 'BLOCK')}, BLOCK")


PATTERNS = (
    *(elementwise, elementwise, bands, bands, two_paths, tail_launch, tail_loop),
    *(
        multiples_only,
        multiples_only,
        stride_loop,
        stride_loop,
        fixed_buffer,
        one_block,
    ),
    *(partial_sums, neighbours, count_down, narrow_counter, scaled_index),
)
