// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-cuda-unchecked-launch %s | FileCheck %s --implicit-check-not=warning:

__global__ void throughOwnElement(const int *starts, int *out, int sectors) {
  __shared__ int sector[128], stop;
  sector[threadIdx.x] = blockIdx.x;
  for (int round = 0; round < sectors; ++round) {
    stop = starts[sector[threadIdx.x] + 1];
    atomicAdd(out, stop);
    __syncthreads();
    sector[threadIdx.x] = sector[threadIdx.x] + gridDim.x;
  }
}

__global__ void ownElementsDiffer(const int *starts, int *out) {
  __shared__ int sector[128], stop;
  sector[threadIdx.x] = starts[threadIdx.x];
  stop = starts[sector[threadIdx.x] + 1];
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} writes 'stop'
  __syncthreads();
  atomicAdd(out, stop);
}

// Only the iteration that returns sets the row, so no witness may choose one.
__device__ void rowOf(int rows, int *row) {
  for (int r = 0, first = 0; r < rows; first += ++r)
    if (first + r >= blockIdx.x) {
      *row = r;
      return;
    }
}
__global__ void setByALoop(const int *table, int *out, int rows) {
  int row;
  rowOf(rows, &row);
  atomicAdd(out, table[row]);
}

void run(const int *starts, int *out, int sectors) {
  throughOwnElement<<<4, 128>>>(starts, out, sectors);
  ownElementsDiffer<<<4, 128>>>(starts, out);
  int *table;
  cudaMalloc(&table, 18 * sizeof(int));
  cudaMemset(table, 0, 18 * sizeof(int));
  setByALoop<<<171, 32>>>(table, out, 18);
}
