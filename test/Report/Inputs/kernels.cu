// The source that sample_report.py describes.
__global__ void scale(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] *= 2.0f;
}

__global__ void fill(float *image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  /* é 😀 */ image[y * width + x] = 0.0f;
}

void run(float *data, float *image) {
  scale<<<(1000 + 255) / 256, 256>>>(data, 1000);
  fill<<<dim3(100 / 16, 70 / 16), dim3(16, 16)>>>(image, 100, 70);
}
