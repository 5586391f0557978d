"""Patterns whose indices come close to the ends of their types."""

from .program import Draft

_LARGEST = {
    "unsigned char": 255,
    "short": 32767,
    "unsigned short": 65535,
    "int": 2**31 - 1,
}


def _gather(d: Draft, n: int, index: str, source_count: str, extra: int) -> None:
    """Thread i copies element `at` of a large buffer, as the statements in index compute it."""
    work = d.guarded("i < n", "i >= n", f"{index}\nout[i] = in[at];")
    parameters = "const unsigned char *in, unsigned char *out, int n, int span"
    d.kernel("sample", parameters, f"int i = {d.index()};\n{work}")
    d.host(f"int n = {n}, span = {extra};")
    d.allocate("in", "unsigned char", source_count)
    d.allocate("out", "unsigned char", "n")
    d.launch("sample", f"{d.blocks('n', '64')}, 64", "in, out, n, span")
    d.read_back("out", "n", "unsigned char")


def narrow_index(d: Draft) -> None:
    n = d.slip(d.pick(100, 200, 255, 256), 257, 300, 512, chance=0.7)
    work = d.guarded("i < n", "i >= n", "out[i] = in[i];")
    body = d.pick(
        f"unsigned char i = {d.index()};\n{work}",
        "for (unsigned char i = threadIdx.x; i < n; i += blockDim.x) out[i] = in[i];",
    )
    d.kernel("narrow", f"const {d.element} *in, {d.element} *out, int n", body)
    d.variable("n", n)
    d.buffer("in", "n")
    d.buffer("out", "n")
    d.launch(
        "narrow",
        "1, 32" if body.startswith("for") else "(n + 31) / 32, 32",
        "in, out, n",
    )
    d.read_back("out", "n")


def column(d: Draft) -> None:
    of, n = d.pick("short", "unsigned short", "int", "int"), d.between(40, 200)
    widest = _LARGEST[of] // (n - 1)
    index, span = d.slip(
        d.pick(
            (f"{of} at = i * span;", widest),
            ("size_t at = (size_t)i * span;", widest + 9),
        ),
        (f"{of} at = i * span;", widest + d.pick(1, widest // 2)),
        (f"{of} offset = i * span;\nsize_t at = offset;", widest + 1),
        ("long long at = i * span;", widest + 9),
        chance=0.8,
    )
    _gather(d, n, index, "(size_t)n * span", span)


def rescale(d: Draft) -> None:
    """The product can overflow although the quotient is small."""
    n = d.between(130, 400)
    cast, widest = d.pick(
        ("", 2**31 - 1), ("(unsigned)", 2**32 - 1), ("(long long)", 2**33)
    )
    span = widest // (n - 1)
    span = d.slip(span - d.pick(0, 1000), span + 1, span * 3 // 2, chance=0.9)
    _gather(d, n, f"int at = {cast}i * span / n;", "span", span)


def below_zero(d: Draft) -> None:
    """Unsigned coordinates wrap, and are right again once they are signed."""
    of = d.slip("int", "unsigned", "long long", chance=0.7)
    test = "from >= 0" if of != "int" else d.pick("from >= 0", "from >= 0 && from < n")
    start = f"{of} from = blockIdx.x * blockDim.x + threadIdx.x - span;"
    _gather(
        d, d.size(64), f"{start}\n{of} at = {test} ? from : 0;", "n", d.between(1, 5)
    )


PATTERNS = (narrow_index, column, rescale, below_zero)
