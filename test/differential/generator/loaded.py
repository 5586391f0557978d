"""Patterns whose indices are loaded from memory that the program itself has filled."""

from .program import Draft
from .tiles import block_size
from .unwritten import begin, each


def _gather(d: Draft, count: str, work: str = "", of: str = "int") -> None:
    """Looks up `keys` in a table of so many elements."""
    d.upload("table", count)
    d.buffer("out", "n", zeroed=True)
    work = work or d.pick(
        "out[i] = table[keys[i]];", "int key = keys[i];\nout[i] = table[key];"
    )
    each(d, "gather", f"const {of} *keys, const T *table, T *out", work)
    d.print_sum("out", "n")


def _begin(d: Draft) -> None:
    """There are fewer KINDS than n, so that every one occurs."""
    d.variable("n", d.size(block_size(d), 3))
    d.constant("KINDS", d.pick(5, 10, 16, 40))


def _key(d: Draft) -> str:
    source = "i"
    if d.chance(0.5):
        d.top("#include <cstdlib>")
        source = "rand()"
    wrong = "% (KINDS + 1)", "% KINDS + 1", "% KINDS - 1", "% n"
    return f"{source} {d.slip('% KINDS', *wrong, chance=0.65)}"


def labels(d: Draft) -> None:
    _begin(d)
    d.upload("keys", "n", _key(d), "int")
    _gather(d, "KINDS")


def histogram(d: Draft) -> None:
    _begin(d)
    d.upload("keys", "n", _key(d), "int")
    d.buffer("out", "KINDS", "int", zeroed=True)
    each(d, "count", "const int *keys, int *out", "atomicAdd(&out[keys[i]], 1);")
    d.print_sum("out", "KINDS", "int")


def permutation(d: Draft) -> None:
    _begin(d)
    right = d.pick("n - 1 - i", "(i + 1) % n", "i / 2", "i + 1 < n ? i + 1 : 0")
    d.upload(
        "keys",
        "n",
        d.slip(right, "n - i", "i + 1", "2 * i", "i - 1", chance=0.65),
        "int",
    )
    _gather(d, "n")


def narrow_keys(d: Draft) -> None:
    """The type bounds the index; every byte occurs."""
    d.variable("n", 256 + d.size(block_size(d), 2))
    of = d.slip("unsigned char", "char", chance=0.3)
    d.upload("keys", "n", "i % 256", of)
    _gather(d, d.slip("256", "255", "128"), of=of)


def sentinel(d: Draft) -> None:
    _begin(d)
    none, test = d.pick(
        ("-1", "key >= 0"), ("-1", "key != -1"), ("KINDS", "key < KINDS")
    )
    if none == "-1" and d.chance(0.3):
        d.buffer("keys", "n", "int")
        d.host("CHECK(cudaMemset(keys, 255, n * sizeof(int)));")
        each(d, "assign", "int *keys", "if (i % 3 != 0) keys[i] = i % KINDS;")
    else:
        d.upload("keys", "n", f"i % 3 == 0 ? {none} : i % KINDS", "int")
    test = d.slip(
        f"if ({test}) ", "", "if (key != 0) ", "if (key <= KINDS) ", chance=0.65
    )
    _gather(d, "KINDS", f"int key = keys[i];\n{test}out[i] = table[key];")


def earlier_kernel(d: Draft) -> None:
    _begin(d)
    d.buffer("keys", "n", "int")
    right = d.pick("i % KINDS", "min(i, KINDS - 1)", "i * KINDS / n")
    wrong = "min(i, KINDS)", "i % KINDS + 1", "(i + 1) * KINDS / n", "i"
    each(d, "assign", "int *keys", f"keys[i] = {d.slip(right, *wrong, chance=0.65)};")
    _gather(d, "KINDS")


def row_starts(d: Draft) -> None:
    _begin(d)
    d.constant("WIDTH", d.between(2, 4))
    start = d.slip("i * WIDTH", "i * WIDTH + 1", "(i + 1) * WIDTH", chance=0.35)
    d.upload("keys", "n + 1", start, "int")
    test = d.slip("<", "<=", chance=0.4)
    work = f"for (int k = keys[i]; k {test} keys[i + 1]; ++k) out[i] += table[k];"
    _gather(d, "n * WIDTH", work)


def queue(d: Draft) -> None:
    """An atomic counter hands out the slots."""
    begin(d)
    d.variable("room", d.pick("n", "n / 2", "n - 1", "32", "32"))
    d.buffer("out", "room", zeroed=True)
    d.buffer("count", "1", "int", zeroed=True)
    test = d.slip("if (slot < room) ", "", "", "if (slot <= room) ", chance=0.8)
    work = f"int slot = atomicAdd(count, 1);\n{test}out[slot] = in[i];"
    each(d, "append", "const T *in, T *out, int *count, int room", work)
    d.print_sum("out", "room")


PATTERNS = (
    *(labels, histogram, permutation, narrow_keys),
    *(sentinel, earlier_kernel, row_starts, queue),
)
