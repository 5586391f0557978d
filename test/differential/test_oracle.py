"""The oracle on programs whose faults are known. Run with `python3 -m unittest`."""

import unittest

from oracle import examine
from oracle.faults import UnsupportedError


def faults(body, launch="1, 64", count=64, wanted=0):
    """The body starts on line 1. A fault that is only possible ends in '?'."""
    source = f"""__global__ void k(int *v, int n) {{ int t = threadIdx.x; {body} }}
        int main() {{
          int *v; cudaMalloc(&v, {count} * sizeof(int)); k<<<{launch}>>>(v, {count});
          int *r = new int[{wanted}]; cudaMemcpy(r, v, 4 * {wanted}, cudaMemcpyDeviceToHost);
        }}"""
    return {
        f"{f.kind.value}:{f.line}{'' if f.certain else '?'}" for f in examine(source)
    }


class Bounds(unittest.TestCase):
    def test_both_ends(self):
        self.assertEqual(faults("v[t] = 1;"), set())
        self.assertEqual(faults("\nv[t + 1] = 1;"), {"bounds:2"})
        self.assertEqual(faults("v[t - 1] = 1;"), {"bounds:1"})

    def test_only_what_is_evaluated(self):
        self.assertEqual(faults("int x = t < 63 ? v[t + 1] : 0;"), set())
        self.assertEqual(faults("if (t < 63 && v[t + 1] > 0) return;"), set())
        self.assertEqual(faults("if (t < 63 || v[t + 1] > 0) return;"), {"bounds:1"})

    def test_vector_tail(self):
        body = "if (2 * t < n) { float2 x = ((float2 *)v)[t]; }"
        self.assertEqual(faults(body, count=10), set())
        self.assertEqual(faults(body, count=11), {"bounds:1"})

    def test_dynamic_shared_size_is_in_bytes(self):
        body = "extern __shared__ int s[]; s[t] = 1;"
        self.assertEqual(faults(body, "1, 64, 256"), set())
        self.assertEqual(faults(body, "1, 64, 255"), {"bounds:1"})

    def test_arrays(self):
        self.assertEqual(faults("int a[2][3]; a[1][2] = 1;"), set())
        self.assertEqual(faults("int a[2][3]; a[0][3] = 1;"), {"bounds:1?"})
        self.assertEqual(faults("int a[2][3]; a[1][3] = 1;"), {"bounds:1"})


class Contents(unittest.TestCase):
    @staticmethod
    def printing(body, host=""):
        source = f"""__global__ void k(int *v) {{ int t = threadIdx.x; {body} }}
            int main() {{ int *v; int *r = new int[8]; cudaMalloc(&v, 32); {host}
              k<<<1, 4>>>(v); cudaMemcpy(r, v, 16, cudaMemcpyDeviceToHost);
              printf("%d", r[3]); }}"""
        return {f"{f.kind.value}:{f.line}" for f in examine(source) if f.certain}

    def test_unwritten_memory_must_reach_the_output(self):
        self.assertEqual(self.printing("v[t] += 1;"), {"unwritten:1"})
        self.assertEqual(self.printing("v[t] += 1;", "cudaMemset(v, 0, 16);"), set())
        self.assertEqual(self.printing("int x = v[t]; v[t] = t > 9 ? x : 0;"), set())

    def test_indices_come_from_the_host(self):
        host = """for (int i = 0; i < 4; ++i) r[i] = rand() % {};
            cudaMemcpy(v, r, 16, cudaMemcpyHostToDevice);"""
        body = "int a[3]; a[v[t]] = 1;"
        self.assertEqual(self.printing(body, host.format(3)), set())
        self.assertEqual(self.printing(body, host.format(4)), {"bounds:1"})

    def test_alignment(self):
        self.assertEqual(faults("int2 x = *(int2 *)(v + 2);"), set())
        self.assertEqual(faults("int4 x = *(int4 *)(v + 2);"), {"alignment:1"})
        self.assertEqual(faults("int x = *(int *)((char *)v + 2);"), {"alignment:1"})


class Integers(unittest.TestCase):
    def test_cpp_semantics(self):
        for claim in (
            "-7 / 2 == -3",
            "-7 % 2 == -1",
            "-1 > 1u",
            "-1LL < 1u",
            "1 + 2 * 3 << 1 == 14",
            "(unsigned char)200 + (unsigned char)200 == 400",
            "(int)ceil(7 / 2) == 3 && (int)ceil(7.0 / 2) == 4",
        ):
            with self.subTest(claim):
                self.assertEqual(
                    faults(f"if ({claim}) \nv[n] = 0;") & {"bounds:2"}, {"bounds:2"}
                )

    def test_intermediate_overflow(self):
        self.assertEqual(
            faults("int i = t * 40000000 / 40000000;\nv[i & 63] = 0;"), {"overflow:1"}
        )
        self.assertEqual(faults("int i = t * 40000000LL / 40000000;\nv[i] = 0;"), set())

    def test_narrowing(self):
        body = "unsigned char i = t * 5;\nv[i] = 0;"
        self.assertEqual(faults(body, "1, 52", count=400), set())
        self.assertEqual(faults(body, "1, 53", count=400), {"overflow:1"})

    def test_signed_overflow_is_not_undone(self):
        self.assertEqual(faults("v[t + 2147483647 - 2147483647] = 0;"), {"overflow:1"})
        self.assertEqual(faults("v[t + 4294967295u - 4294967295u] = 0;"), set())

    def test_harmless_wrapping(self):
        self.assertEqual(
            faults("int i = threadIdx.x - 1; if (i >= 0) v[i] = 0;"), set()
        )
        self.assertEqual(faults("if ((unsigned)(t - 1) < n) v[t - 1] = 0;"), set())
        self.assertEqual(faults("v[t] = threadIdx.x * 2654435761u;"), set())

    def test_endless_loop_is_left(self):
        self.assertIn(
            "overflow:1", faults("for (unsigned char i = 0; i < 256; ++i) v[t] = i;")
        )


class Launches(unittest.TestCase):
    def test_coverage(self):
        body = "int i = blockIdx.x * blockDim.x + t; if (i < n) v[i] = i;"
        self.assertEqual(faults(body, "2, 32", count=64, wanted=64), set())
        self.assertEqual(faults(body, "2, 32", count=65, wanted=65), {"coverage:0"})

    def test_limits_and_copies(self):
        self.assertEqual(faults("", "0, 32"), {"limits:3"})
        self.assertEqual(faults("", "1, dim3(32, 33)"), {"limits:3"})
        self.assertIn("copy:4", faults("v[t] = 0;", wanted=65))

    def test_refuses_what_it_cannot_run(self):
        with self.assertRaisesRegex(
            UnsupportedError, "line 2: unknown function 'clock'"
        ):
            faults("\nv[t] = clock();")


class Races(unittest.TestCase):
    @staticmethod
    def exchange(between, other):
        return faults(f"__shared__ int s[64]; s[t] = t;\n{between}\nv[t] = s[{other}];")

    def test_barrier_orders(self):
        self.assertEqual(self.exchange("", "63 - t"), {"race:1", "race:3"})
        self.assertEqual(self.exchange("__syncthreads();", "63 - t"), set())

    def test_warps(self):
        self.assertEqual(self.exchange("", "t ^ 1"), {"race:1", "race:3"})
        self.assertEqual(self.exchange("__syncwarp();", "t ^ 1"), set())
        self.assertEqual(self.exchange("__syncwarp();", "t ^ 32"), {"race:1", "race:3"})

    def test_other_conflicts_in_a_warp_are_possible(self):
        for body in (
            "__shared__ volatile int s[64]; s[t] = t;\nv[t] = s[t ^ 1];",
            "v[t] = t;\nint x = v[t ^ 1];",
            "__shared__ int s[64]; v[t] = s[t ^ 1];\ns[t] = t;",
            "__shared__ int s[64]; s[t] = t;\ns[t ^ 1] = t;",
        ):
            with self.subTest(body):
                self.assertEqual(faults(body), {"race:1?", "race:2?"})

    def test_lane_reads_the_store_of_an_earlier_turn(self):
        body = "__shared__ int s[64]; for (int k = 0; k < {}; ++k)\ns[t] += s[t ^ 1];"
        self.assertEqual(faults(body.format(1)), {"race:2?"})
        self.assertEqual(faults(body.format(2)), {"race:2"})

    def test_blocks(self):
        body = "v[blockIdx.x * 32 + t] = t;\n__syncthreads();\nint x = v[31 - t];"
        self.assertEqual(faults(body, "1, 32"), set())
        self.assertEqual(faults(body, "2, 32"), {"race:1", "race:3"})
        self.assertEqual(
            faults("__shared__ int s[64]; s[t] = blockIdx.x;", "2, 64"), set()
        )

    def test_same_value(self):
        self.assertEqual(faults("v[0] = 7;\nint x = v[0];"), set())
        self.assertEqual(faults("v[0] = t;"), {"race:1"})
        self.assertEqual(
            faults("if (t == 0) v[0] = 7;\nint x = v[0];"), {"race:1", "race:2"}
        )

    def test_atomics(self):
        self.assertEqual(faults("v[0] += 1;"), {"race:1"})
        self.assertEqual(faults("atomicAdd(v, 1);"), set())
        self.assertEqual(
            faults("atomicAdd(v, 1);\nint x = v[0];"), {"race:1", "race:2"}
        )

    def test_next_turn(self):
        body = "for (int k = 0; k < {}; ++k) {{ v[t] = k; __syncthreads();\nint x = v[63 - t]; }}"
        self.assertEqual(faults(body.format(1)), set())
        self.assertEqual(faults(body.format(2)), {"race:1", "race:2"})


class Barriers(unittest.TestCase):
    def test_branches_and_loops(self):
        self.assertEqual(
            faults("if (blockIdx.x == 0) __syncthreads();", "2, 64"), set()
        )
        self.assertIn("barrier:1", faults("if (t < 63) __syncthreads();"))
        self.assertIn(
            "barrier:1", faults("for (int k = t; k < 65; k += 64) __syncthreads();")
        )

    def test_early_return(self):
        body = "__shared__ int s[64]; if (t >= 40) return; s[t] = t; __syncthreads(); v[t] = s[{}];"
        self.assertEqual(faults(body.format("39 - t")), {"barrier:1?"})
        self.assertEqual(faults(body.format("63 - t")), {"barrier:1"})
