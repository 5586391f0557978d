// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-index-overflow --strict %s | count 0

__global__ void ordinary(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (unsigned(i - 1) < n - 2)
    out[i] = 0;
  for (int j = i; j < n; j += blockDim.x * gridDim.x)
    out[j] = 1;
}
void globalIndex(float *out, int n) { ordinary<<<(n + 255) / 256, 256>>>(out, n); }

__global__ void halo(const float *in, float *out, int n) {
  __shared__ float line[128];
  const int x = blockIdx.x * 124 + threadIdx.x - 2;
  line[threadIdx.x] = x >= 0 && x < n ? in[x] : 0;
  __syncthreads();
  if (threadIdx.x - 2 < 124 && x < n)
    for (int d = -2; d <= 2; ++d)
      out[x] += line[threadIdx.x + d];
}
void belowZero(const float *in, float *out) { halo<<<41, 128>>>(in, out, 5000); }

__global__ void hashes(char *table) {
  const unsigned h = threadIdx.x * 2654435761u + 12345;
  table[h % 256] = 1;
  table[h & 255] = 2;
  table[h >> 24] = 3;
  table[h / 16777216] = 4;
  const unsigned char ring = threadIdx.x + 200;
  if (ring < 250)
    table[ring] = 5;
  if (h < 1000000)
    table[threadIdx.x] = 6;
}
void wrapsOnPurpose() {
  char *table;
  cudaMalloc(&table, 256);
  hashes<<<1, 256>>>(table);
}

template <typename Index> __global__ void rows(char *out, Index columns) {
  out[Index(blockIdx.x) * columns + threadIdx.x] = 0;
}
void dispatch(char *out, long long height, long long width) {
  if (height < 1 || height > 40000 || width < 1 || width > 1000000)
    return;
  if (width <= 40000)
    rows<int><<<height, 32>>>(out, width);
  else
    rows<long long><<<height, 32>>>(out, width);
}
