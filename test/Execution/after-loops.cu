// What a counter holds once its loop has ended.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds --launches %s | FileCheck %s --implicit-check-not=warning:

__device__ char v[100];

__global__ void goesOn() {
  int i = 0;
  for (; i < 50; ++i) v[i] = 0;
  for (; i < 100; ++i) v[i] = 1;
}

__global__ void endsPastTheLast() {
  int i = 0;
  for (; i < 100; i += 3) v[i] = 0;
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} element 102 of 'v'
  v[i] = 0;
}

__global__ void searchesDown() {
  int i = 99;
  while (i > 0 && v[i] == 0) --i;
  v[i] = 1;
}

__global__ void mayFindNothing() {
  int i = 0;
  for (; i < 100; ++i)
    if (v[i]) break;
  v[i] = 1;
}

__global__ void countsDown(unsigned n) {
  for (char *p = v; --n; ++p) *p = 1;
}

__global__ void clearsInRounds() {
  for (unsigned k = 0; threadIdx.x + k * blockDim.x < 100; ++k)
    v[threadIdx.x + k * blockDim.x] = 0;
}

void launch() {
  // CHECK: clearsInRounds {{.*}} fits
  clearsInRounds<<<1, 8>>>();
  // CHECK: countsDown {{.*}} fits
  countsDown<<<1, 1>>>(101);
  // CHECK: goesOn {{.*}} fits
  goesOn<<<1, 1>>>();
  // CHECK: endsPastTheLast {{.*}} fails
  endsPastTheLast<<<1, 1>>>();
  // CHECK: searchesDown {{.*}} fits
  searchesDown<<<1, 1>>>();
  // CHECK: mayFindNothing {{.*}} undecided
  mayFindNothing<<<1, 1>>>();
}
