// Correct code of the kinds that real projects have, with every default check.
// Each case says why it is quiet, and how to make its faulty twin. The twin must
// be reported, so that no case is quiet because the analysis lost sight of it.
// RUN: %python %S/Inputs/twins.py %s %t %cuda-lint --cuda-path=none --checks=-cuda-unchecked-launch,-cuda-unchecked-api-call

#include <stdlib.h>
#include <string.h>
#include <typeinfo>

#define X int(blockIdx.x * blockDim.x + threadIdx.x)

__global__ void clear(float *v) { *v = 0; }
static int *allocate(int count) {
  int *v;
  cudaMalloc(&v, count * sizeof(int));
  cudaMemset(v, 0, count * sizeof(int));
  return v;
}

// Unknown: what a store through a table changes.
// Twin: `places[i] = pool + i;` becomes `places[i] = pool + i; t.b = nullptr;`
struct Tensors { float *a, *b; };
void setThroughATable(float *pool, int count) {
  Tensors t;
  float **places[20] = {&t.a, &t.b};
  for (int i = 0; i < count; ++i)
    *places[i] = pool + i;
  clear<<<1, 1>>>(t.b);
}

// Followed: the loop runs on the device.
// Twin: `#pragma acc parallel loop deviceptr(v)` becomes ``
void offloaded() {
  float *v;
  cudaMalloc(&v, 400);
#pragma acc parallel loop deviceptr(v)
  for (int i = 0; i < 100; ++i)
    v[i] = 0;
}

// Followed: a kernel that is called does not run on the host.
// Twin: `f(v);` becomes `*v = 0;`
void calledAndNotLaunched() {
  float *v;
  cudaMalloc(&v, 4);
  void (*f)(float *) = clear;
  f(v);
}

// Unknown: a count that comes from the device.
// Twin: `clear<<<1, 1>>>` becomes `clear<<<1, 1025>>>`
void turnsOfALostCount(char *to, const char *from, const int *onDevice) {
  int count;
  cudaMemcpy(&count, onDevice, 4, cudaMemcpyDeviceToHost);
  for (int b = 0; b < count; ++b)
    clear<<<1, 1>>>((float *)to + b * 1024000);
}

// Followed: the counter stays positive.
// Twin: `> 7000` becomes `> -7000`
__global__ void walksDown(float *v) {
  for (int i = 1000 + threadIdx.x; (i + 1) * 8 > 7000; i -= 32)
    atomicAdd(&v[i * 8], 1);
}
void downwards() { walksDown<<<1, 32>>>((float *)allocate(9000)); }

// Followed: each block reads the half that no thread writes.
// Twin: `v[i + 128];` becomes `v[i + 1];`
__global__ void foldsInPlace(int *v, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  if (i + 128 < n) v[i] += v[i + 128];
}
void inPlace() { foldsInPlace<<<16, 128>>>(allocate(4096), 4096); }

// Followed: the buffer is larger than the bound.
// Twin: `(v, 1024)` becomes `(v + 3073, 1024)`
__global__ void admitsOneMore(int *v, int n) { if (X <= n) v[X] = 0; }
void oneMore() {
  int *v = allocate(4096);
  admitsOneMore<<<4, 256>>>(v, 1024);
}

// Followed: both blocks store the same value.
// Twin: `= sum;` becomes `= sum + blockIdx.y;`
__global__ void sameSum(float *out, const float *in) {
  float sum = 0;
  for (int k = 0; k < 100; ++k)
    sum += in[k * 64 + threadIdx.x];
  out[threadIdx.x] = sum;
}
void twoRows(float *out, const float *in) { sameSum<<<dim3(1, 2), 64>>>(out, in); }

// Precondition: the strides, offsets and counts suit the buffers.
// Twin: `padded * sizeof(int)` becomes `padded + 300000`
void nextPowerOfTwo(float *v, int columns) {
  int padded = 1;
  while (padded < columns)
    padded *= 2;
  clear<<<1, 1, padded * sizeof(int)>>>(v);
}

// Precondition: the kernel is not in use.
// Twin: `line[threadIdx.x + 32]` becomes `line[36]`
__global__ void forOneWarp(float *out) {
  __shared__ float line[36];
  line[threadIdx.x] = out[0];
  if (threadIdx.x < 4) line[threadIdx.x + 32] = out[1];
  __syncthreads();
}

// Precondition: the strides, offsets and counts suit the buffers.
// Twin: `part[32]` becomes `part[1024]`
__global__ void warpTail(int *totals) {
  extern __shared__ int part[];
  part[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x == 0) totals[blockIdx.x] = part[32];
}
void blockFromAnInput(int threads) {
  int *totals;
  cudaMalloc(&totals, 65536 / threads * sizeof(int));
  warpTail<<<65536 / threads, threads, threads * sizeof(int)>>>(totals);
}

// Precondition: the branches on the way agree with each other.
// Twin: `found ? value : 0` becomes `found ? value : 8`
// Twin: `"-n"), 1>>>` becomes `"-n"), 2048>>>`
static int option(int argc, char **argv, const char *name) {
  bool found = false;
  int value = -1;
  for (int i = 1; i < argc; ++i)
    if (!strncmp(argv[i], name, 2)) {
      value = atoi(argv[i] + 2);
      found = true;
    }
  return found ? value : 0;
}
void errorValuesAreNoDefaults(float *v, int argc, char **argv) {
  clear<<<option(argc, argv, "-n"), 1>>>(v);
}

// Followed: the test of the type is false.
// Twin: `typeid(double)` becomes `typeid(float)`
template <typename Real> void byType(float *v) {
  clear<<<1, typeid(Real) == typeid(double) ? 4096 / sizeof(Real) * 2 : 1>>>(v);
}
template void byType<float>(float *);

// Followed: no bit of an input is a default.
// Twin: `threads, threads>>>` becomes `threads, threads + 1024>>>`
static int lowestBit(int n) {
  if (n == 0) return 0;
  int bit = 1;
  while ((n & bit) == 0) bit <<= 1;
  return bit;
}
void bitsAreNoDefaults(float *v, int width) {
  int threads = lowestBit(width) < 64 ? lowestBit(width) : 64;
  clear<<<(width + threads - 1) / threads, threads>>>(v);
}

// Precondition: the branches on the way agree with each other.
// Twin: `clear<<<1, 1>>>(v)` becomes `clear<<<1, 1>>>(v + count)`
void missingCountIsNoDefault(int argc, char **argv) {
  int count = argc > 1 ? option(argc, argv, "-n") : 32;
  float *v;
  cudaMalloc(&v, count * sizeof(float));
  clear<<<1, 1>>>(v);
}

// Precondition: the sizes are whole tiles.
// Twin: `+ k + threadIdx.x]` becomes `+ k + threadIdx.x + 1]`
__global__ void walksTiles(float *out, const float *in, int depth) {
  float sum = 0;
  for (int k = 0; k < depth; k += 64)
    sum += in[blockIdx.x * depth + k + threadIdx.x];
  out[X] = sum;
}
void wholeTiles(float *out, int rows, int depth) {
  float *in;
  cudaMalloc(&in, size_t(rows) * depth * sizeof(float));
  cudaMemset(in, 0, size_t(rows) * depth * sizeof(float));
  walksTiles<<<rows, 64>>>(out, in, depth);
}

// Precondition: the strides, offsets and counts suit the buffers.
// Twin: `size_t(32) * h` becomes `size_t(16) * h`
__global__ void square(float *out, int h) { out[blockIdx.x * h + threadIdx.x] = 0; }
void testedOnKnownBranches(const int *onDevice, int h, bool fromDevice) {
  int w = 32;
  if (fromDevice)
    cudaMemcpy(&w, onDevice, 4, cudaMemcpyDeviceToHost);
  if (w != h)
    return;
  float *out;
  cudaMalloc(&out, size_t(32) * h * sizeof(float));
  square<<<h, 32>>>(out, h);
}

// Precondition: the branches on the way agree with each other.
// Twin: `perUnit, 1>>>` becomes `perUnit, 1025>>>`
void seedsOfAMinimum(float *v, const int *onDevice, int devices) {
  int units = 2147483647, perUnit = 2147483647;
  for (int d = 0; d < devices; ++d) {
    int own[2];
    cudaMemcpy(own, onDevice + d, 8, cudaMemcpyDeviceToHost);
    if (own[0] < units) units = own[0];
    if (own[1] < perUnit) perUnit = own[1];
  }
  clear<<<units * perUnit, 1>>>(v);
}

// Followed: the blocks wait for each other.
// Twin: `atomicAdd((int *)&arrived, 1);` becomes ``
// Twin: `while (arrived < gridDim.x) {}` becomes ``
__device__ volatile int arrived;
__global__ void barrierByHand(int *out, int *seen) {
  if (threadIdx.x == 0) {
    out[blockIdx.x] = blockIdx.x;
    __threadfence();
    atomicAdd((int *)&arrived, 1);
    while (arrived < gridDim.x) {}
    seen[blockIdx.x] = out[(blockIdx.x + 1) % gridDim.x];
  }
}
void residentBlocks(int *out, int *seen) { barrierByHand<<<8, 32>>>(out, seen); }

// Followed: a system-wide atomic shares its word with the host.
// Twin: `atomicAdd_system(total, 1);` becomes `if (threadIdx.x == 0) *total = 1;`
__global__ void countsForAll(int *total) { atomicAdd_system(total, 1); }
int sharedWithTheHost() {
  int *total;
  cudaMallocManaged(&total, 4);
  countsForAll<<<1, 32>>>(total);
  return *total;
}

// Followed: a global keeps its value over a call that is not in view.
// Twin: `layers = 3` becomes `layers = 2`
int layers;
void elsewhere();
__global__ void perClass(float *v) { v[threadIdx.x] = 0; }
void keepsWhatItAssigned() {
  const int widths[] = {784, 30, 10};
  layers = 3;
  elsewhere();
  float *v;
  cudaMalloc(&v, 10 * sizeof(float));
  perClass<<<1, widths[layers - 1]>>>(v);
}

// Followed: the guard keeps negative values out.
// Twin: ` && i >= 0` becomes ``
__global__ void halvesANegative(float *v, int shift) {
  int i = threadIdx.x;
  i -= shift;
  if (i / 2 < 100 && i >= 0) atomicAdd(&v[i / 2], 1);
}
void quotientBelowZero() {
  float *v;
  cudaMalloc(&v, 400);
  cudaMemset(v, 0, 400);
  halvesANegative<<<1, 256>>>(v, 4);
}

// Unknown: the counter of a loop that is entered in its middle.
// Twin: `i = 0;` becomes `i = 0; __shared__ float own[2]; own[2] = 0;`
__global__ void jumpsIntoALoop(float *v, int n) {
  int turns = (n + 1) / 2, i = 0;
  switch (n % 2) {
  case 0: do { v[i++] = 0;
  case 1: v[i++] = 0; } while (--turns > 0);
  }
}

// Followed: the object that is returned keeps its buffer.
// Twin: `return made;` becomes `cudaFree(made.v); clear<<<1, 1>>>(made.v); return made;`
struct Owner { float *v; ~Owner(); };
Owner returnsAnObject(int n) {
  Owner made;
  cudaMalloc(&made.v, n);
  return made;
}

// Precondition: the block has the shape that the kernel is made for.
// Twin: `deviceTable().generation < 8 ? 8 : 4` becomes `8`
struct DeviceTable { int generation; };
const DeviceTable &deviceTable();
__global__ void forFourRows(float *out) {
  __shared__ float rows[4][32];
  rows[threadIdx.y][threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x + threadIdx.y == 0) *out = rows[3][31];
}
void blockByGeneration(float *out) {
  forFourRows<<<1, dim3(32, deviceTable().generation < 8 ? 8 : 4)>>>(out);
}

// Precondition: the strides, offsets and counts suit the buffers.
// Twin: `planeBytes / elementBytes` becomes `0`
__global__ void strided(float *out, int row, int plane) { out[blockIdx.y * row + blockIdx.z * plane + blockIdx.x] += 1; }
void stridesAreQuotients(float *out, int w, int d, int rowBytes, int planeBytes, int elementBytes) {
  strided<<<dim3(w, 1, d), 1>>>(out, rowBytes / elementBytes, planeBytes / elementBytes);
}

// Precondition: the buffer is padded.
// Twin: `if (X < n) out[X]` becomes `if (n > 0) out[X]`
__global__ void readsAMargin(const float *in, float *out, int n) {
  float margin = threadIdx.x >= 252 ? in[X + 4] : 0;
  if (X < n) out[X] = margin;
}
void paddedOutOfView(const float *in, float *out, int n) { readsAMargin<<<(n + 255) / 256, 256>>>(in, out, n); }

// Precondition: the sizes are whole tiles.
// Twin: `size_t(rows) * width,` becomes `size_t(rows) * width * 2,`
void packedInEights(char *host, int rows, int width) {
  char *v;
  cudaMalloc(&v, size_t(rows) * (width / 8) * 8);
  cudaMemcpy(host, v, size_t(rows) * width, cudaMemcpyDeviceToHost);
}

// Followed: both copies write the same bytes.
// Twin: `(v, host, 64, cudaMemcpyHostToDevice, b)` becomes `(v, host + 64, 64, cudaMemcpyHostToDevice, b)`
void sameBytesTwice(const char *host) {
  char *v;
  cudaStream_t a, b;
  cudaMalloc(&v, 64);
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  cudaMemcpyAsync(v, host, 64, cudaMemcpyHostToDevice, a);
  cudaMemcpyAsync(v, host, 64, cudaMemcpyHostToDevice, b);
}

// Precondition: the buffer is padded.
// Twin: `if (X < n) out[X]` becomes `if (n > 0) out[X]`
__global__ void readsFirst(const float *in, float *out, int n) {
  float first = in[X];
  if (X < n) out[X] = first;
}
void marginOfALostBuffer(float **onDevice, float *out, int n) {
  float *in;
  cudaMemcpy(&in, onDevice, sizeof in, cudaMemcpyDeviceToHost);
  readsFirst<<<(n + 255) / 256, 256>>>(in, out, n);
}

// Precondition: the sizes are whole tiles.
// Twin: `(share->count + 127) / 128, 128>>>(share->v, share->count)` becomes `2, 128>>>(share->v, 200)`
__global__ void allPairs(float *v, int count) {
  __shared__ float tile[128];
  if (X >= count) return;
  tile[threadIdx.x] = v[X];
  __syncthreads();
  v[X] = tile[127 - threadIdx.x];
}
struct Share { float *v; int count; };
void roundedByTheOwner(const Share *share) { allPairs<<<(share->count + 127) / 128, 128>>>(share->v, share->count); }

// Followed: a macro makes the variables managed.
// Twin: `#define EVERYWHERE __managed__` becomes `#define EVERYWHERE`
#define EVERYWHERE __managed__
#define BOTH_SIDES __device__ EVERYWHERE
EVERYWHERE __device__ int before;
__device__ EVERYWHERE int after;
BOTH_SIDES int nested;
void managedByMacro() { before = after = nested = 1; }

// Followed: the counters stop before they wrap.
// Twin: `for (; i < n;` becomes `for (; i <= n;`
__global__ void twoLoops(const float *in, float *out, int n) {
  int i = threadIdx.x;
  float sum = 0;
  for (; i + 5 * blockDim.x < n; i += 6 * blockDim.x) sum += in[i];
  for (; i < n; i += blockDim.x) sum += in[i];
  out[threadIdx.x] = sum;
}
__global__ void hugeStride(char *v, long n) {
  for (long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) v[i] = 0;
}
void countersDoNotWrap(float *out, int n) {
  float *in;
  cudaMalloc(&in, n * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  twoLoops<<<1, 256>>>(in, out, n);
  char *v;
  cudaMalloc(&v, 2304000000);
  hugeStride<<<36000000, 64>>>(v, 2304000000);
}

// Followed: the option is tested where it is read.
// Twin: `side = 32;` becomes `side = 33;`
__global__ void wholeBlocks(float *v) { v[X] = 0; }
void checkedOption(float *v, int argc, char **argv) {
  int side = 32;
  for (int i = 1; i < argc; ++i)
    if (!strcmp(argv[i], "-l")) {
      side = atoi(argv[i + 1]);
      if (side % 32 != 0) exit(1);
    }
  wholeBlocks<<<(side + 31) / 32, 32>>>(v);
}

// Precondition: the buffer is padded.
// Twin: `if (X < n) out[X]` becomes `if (n > 0) out[X]`
__global__ void severalEach(const float *in, float *out, int n) {
  float sum = 0;
  for (int k = 0, i = X; k < 4; ++k, i += gridDim.x * 128)
    if (i < n) sum += in[i];
  atomicAdd(out, sum);
}
__global__ void fillsATile(const float *in, float *out, int n, int pitch) {
  __shared__ float tile[128];
  tile[threadIdx.x] = in[pitch + X];
  __syncthreads();
  if (X < n) out[X] = tile[127 - threadIdx.x];
}
void guardedReads(const float *in, float *out, int n, int pitch) {
  severalEach<<<(n + 511) / 512, 128>>>(in, out, n);
  fillsATile<<<(n + 127) / 128, 128>>>(in, out, n, pitch);
}

// Precondition: the strides, offsets and counts suit the buffers.
// Twin: `if (i >= m) return;` becomes ``
__global__ void pools(const float *in, float *out, int n, int m, int step, int gap) {
  int i = X;
  if (i >= m) return;
  float sum = 0;
  for (int k = 0; k < gap; ++k) {
    int from = i * step + k * gap;
    if (from < n) sum += in[from];
  }
  out[i] = sum;
}
void readsServeWrites(const float *in, float *out, int n, int step, int gap) {
  int m = (n - gap * (gap - 1) - 1) / step + 1;
  pools<<<(m + 15) / 16, 16>>>(in, out, n, m, step, gap);
}

// Precondition: the sizes are whole tiles.
// Twin: `(n + tile - 1) / tile` becomes `(n + 63) / 64`
__global__ void guarded(float *v, int n) { if (X < n) v[X] = 0; }
void tileFromCaller(float *v, int n, int tile) { guarded<<<(n + tile - 1) / tile, 32>>>(v, n); }

// Precondition: the branches on the way agree with each other.
// Twin: `batch / 64, 1>>>` becomes `batch / 64, 1025>>>`
bool more();
void fullBatches(float *v, int batch) {
  int waiting = 0;
  while (more())
    if (++waiting == batch) {
      clear<<<batch / 64, 1>>>(v);
      waiting = 0;
    }
}

// Precondition: the kernel is not in use.
// Twin: `v[X + 4096] = first;` becomes `v[X + 4096] = (&first)[1];`
__global__ void forOneWarpAndUnused(float *v) {
  __shared__ float first;
  if (threadIdx.x % 32 == 0) first = v[blockIdx.x];
  __syncwarp();
  v[X + 4096] = first;
}

// Unknown: a size that is computed in floating point.
// Twin: `1, 32, side` becomes `1, 2048, side`
static int nextPowerOfTwo(int n) {
  int power = 1;
  while (power < n) power *= 2;
  return power;
}
void roundsLostData(float *v, double length) {
  int side = nextPowerOfTwo(length / 3);
  guarded<<<1, 32, side * side>>>(v, 32);
}

// Unknown: a member that a loop changes.
// Twin: `<<<1, 1>>>` becomes `<<<1, 1025>>>`
void countsDownWithGoto() {
  struct { int at; } place = {10};
  int turns = 0;
  float *v;
  cudaMalloc(&v, 4 * sizeof(float));
again:
  --place.at;
  if (++turns < 8) goto again;
  clear<<<1, 1>>>(v + place.at);
}

// Precondition: the strides, offsets and counts suit the buffers.
// Twin: `(w + 15) / 16 * ((h + 31) / 32), (depth + 5) / 6` becomes `(w + 15) / 16 * ((h + 31) / 32), depth / 6`
__global__ void slices(float *v, int w, int h, int depth) {
  int perRow = (w + 15) / 16;
  int x = blockIdx.x % perRow * 16 + threadIdx.x, y = blockIdx.x / perRow * 32 + threadIdx.y;
  if (x >= w || y >= h) return;
  v[(blockIdx.y * 6 * h + y) * w + x] = 0;
}
void foldsTwoAxesIntoOne(float *v, int w, int h, int depth) {
  if (depth == 1) slices<<<dim3((w + 15) / 16 * ((h + 31) / 32), (depth + 5) / 6), dim3(16, 32)>>>(v, w, h, depth);
}

// Followed: the grid is smaller than the buffer.
// Twin: `length * sizeof(float)` becomes `100 * sizeof(float)`
__global__ void onePerBlock(float *v) { if (threadIdx.x == 0) v[blockIdx.x] = 0; }
void padsByHalfATile() {
  const int length = 1 << 16, threads = 256;
  float *v;
  cudaMalloc(&v, length * sizeof(float));
  onePerBlock<<<(length + threads - 1) / (2 * threads), threads>>>(v);
}

// Precondition: only the first lane's sum is used.
// Twin: `sums[threadIdx.x + 8]` becomes `sums[threadIdx.x + 40]`
__global__ void sumsEachWarp(const float *in, float *out) {
  __shared__ float sums[128 + 16];
  float sum = sums[threadIdx.x] = in[X];
  __syncthreads();
  sums[threadIdx.x] = sum = sum + sums[threadIdx.x + 16];
  __syncthreads();
  sums[threadIdx.x] = sum = sum + sums[threadIdx.x + 8];
  if ((threadIdx.x & 31) == 0) out[X / 32] = sum;
}
void upperLanesAreDropped(const float *in, float *out) { sumsEachWarp<<<4, 128>>>(in, out); }

// Precondition: the loop goes on to a shape that is taken.
// Twin: `return;` becomes `continue;`
void triesSmallerBlocks(float *v) {
  for (int threads = 2048; threads >= 32; threads /= 2) {
    clear<<<1, threads>>>(v);
    if (cudaGetLastError() == cudaSuccess) return;
  }
}

// Followed: a value that is not known equals only one constant.
// Twin: `kind == 4` becomes `kind == 2`
__global__ void words(int *v) { v[threadIdx.x] = 0; }
void oneKindAtATime(const int *onDevice) {
  int loaded;
  cudaMemcpy(&loaded, onDevice, 4, cudaMemcpyDeviceToHost);
  const int kind = loaded;
  int *v = allocate(kind == 2 ? 16 : 32);
  if (kind == 4) words<<<1, 32>>>(v);
}

// Precondition: the unsigned value stands for a negative one.
// Twin: `p >= 0` becomes `p < 64`
__global__ void wrapsBack(int *v) {
  const unsigned x = blockIdx.x, k = threadIdx.x;
  const int p = static_cast<int>(((x - k) & ~63u) + k);
  if (p >= 0) atomicAdd(&v[p], 1);
}
void differences() { wrapsBack<<<64, 64>>>(allocate(64)); }
