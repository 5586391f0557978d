// A fault that rests on what the run could not follow needs --strict.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-cuda-unchecked-launch %s | FileCheck %s --implicit-check-not=warning:

struct Job { int gpu, count; float *table; };
void prepare(Job *job);

void testsTheSameMemberTwice(Job *job, float *v) {
  if (job->gpu < 0) return;
  cudaMalloc(&v, 64);
  prepare(job);
  if (job->gpu < 0) v[0] = 0;
}
void testsAnotherMember(Job *job, float *v) {
  if (job->gpu < 0) return;
  cudaMalloc(&v, 64);
  prepare(job);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
  if (job->count < 0) v[0] = 0;
}

__global__ void idle() {}
void firstValue(float share) {
  int last = -3;
  if (share > 0) last = share * 9;
  idle<<<last + 1, 32>>>();
}
void badDefault(float share) {
  int threads = 2048;
  if (share > 0) threads = share * 9;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-launch-limits]
  idle<<<1, threads>>>();
}

__device__ int total;
__global__ void counts(const float *table) {
  if (table[blockIdx.x * blockDim.x + threadIdx.x] > 0) atomicAdd(&total, 1);
}
void readsByMember(Job *job) { counts<<<(job->count + 255) / 256, 256>>>(job->table); }

__global__ void sums(const float *table) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unguarded-thread-index]
  if (table[blockIdx.x * blockDim.x + threadIdx.x] > 0) atomicAdd(&total, 1);
}
void readsByParameter(float *table, int n) { sums<<<(n + 255) / 256, 256>>>(table); }

// The first load only picks an overload.
__device__ int2 pair(int2, int value) { return make_int2(value, value); }
__global__ void stages(int2 *out) {
  __shared__ int2 slots[32];
  slots[threadIdx.x] = pair(slots[0], threadIdx.x);
  __syncthreads();
  atomicAdd(&out[0].x, slots[threadIdx.x].x);
}
void dummyArgument(int2 *out) { stages<<<1, 1>>>(out); }

void unknownMode(int mode) {
  int blocks = -1;
  if (mode == 1) blocks = 64;
  else if (mode == 11) blocks = 8;
  idle<<<blocks, 32>>>();
}

struct Owner {
  float *data;
  void resize(float share) {
    if (share == 0) return (void)cudaFree(data);
    cudaMalloc(&data, 64);
  }
};
void neverEmptied(float share) {
  Owner owner;
  cudaMalloc(&owner.data, 64);
  owner.resize(share);
  cudaMemset(owner.data, 0, 64);
}
