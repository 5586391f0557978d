"""Writes a program that is built to exhaust an analyzer, with a plain fault last."""

import sys

CALLS = "".join(
    f"int f{i}(int n) {{ return f{i - 1}(n) + f{i - 1}(n + 1); }}\n"
    for i in range(1, 41)
)
LAUNCHES = "".join(
    f"void g{i}(int n) {{ g{i - 1}(n); g{i - 1}(n + 1); }}\n" for i in range(1, 41)
)
CLASSES = "".join(f"struct S{i} {{ S{i - 1} a, b; }};\n" for i in range(1, 31))
PROGRAMS = {
    "backwards": ("", "long i = 0; again: if (++i < 1L << 60) goto again;"),
    "classes": ("struct S0 { char c; };\n" + CLASSES, "new S30(*new S30);"),
    "exits": ("", "int z = 0; if (x / z > 9 || x % z || x << (z + 99)) return 1;"),
    "branches": ("", "".join(f"if (argv[{i}]) x = x * 3 + {i};\n" for i in range(200))),
    "calls": ("int f0(int n) { return n; }\n" + CALLS, "x = f40(x);"),
    "launches": (
        "__global__ void idle(int) {}\nvoid g0(int n) { idle<<<1, 1>>>(n); }\n"
        + LAUNCHES,
        "g40(x);",
    ),
    "recursion": ("int r(int n) { return n ? r(n - 1) + r(n - 2) : 1; }", "x = r(x);"),
    "terms": ("", "x = x" + " + argc" * 10000 + ";"),
    "doubled": (
        "__global__ void each(char *v) { v[blockIdx.x] = 0; }",
        "int g = x;\n" + "g += g;\n" * 60 + "each<<<g, 1>>>(argv[0]);",
    ),
    "turns": ("", "for (long i = 0; i < 1L << 60; ++i) x += i;"),
    "undefined": (
        "",
        "int z = 0; x = 1 / z + 1 % z + (1 << (z - 5)) + (x >> (z + 99));",
    ),
}

declarations, statements = PROGRAMS[sys.argv[1]]
print(f"""{declarations}
__global__ void fault(char *v, int) {{ v[8] = 0; }}
int main(int argc, char **argv) {{
  int x = argc;
  {statements}
  char *v;
  cudaMalloc(&v, 8);
  fault<<<1, 1>>>(v, x);
}}""")
