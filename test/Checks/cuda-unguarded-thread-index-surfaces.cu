// REQUIRES: toolkit
// RUN: %exits 1 %cuda-lint --checks=-cuda-unchecked-launch %s | FileCheck %s --implicit-check-not=warning:

#define X int(blockIdx.x * blockDim.x + threadIdx.x)
#define Y int(blockIdx.y * blockDim.y + threadIdx.y)

__global__ void traps(cudaSurfaceObject_t image) { surf2Dwrite(1.0f, image, X * 4, Y); }
// CHECK: :[[@LINE-1]]:52: warning: {{.*}} of 'image', although the grid is rounded up {{.*}} [cuda-unguarded-thread-index]
__global__ void ignores(cudaSurfaceObject_t image) { surf2Dwrite(1.0f, image, X * 4, Y, cudaBoundaryModeZero); }
__global__ void guarded(cudaSurfaceObject_t image, int w, int h) {
  if (X < w && Y < h) surf2Dwrite(float(X), image, X * 4, Y);
}

void paint(cudaSurfaceObject_t image, int w, int h) {
  dim3 grid((w + 15) / 16, (h + 15) / 16), block(16, 16);
  traps<<<grid, block>>>(image);
  ignores<<<grid, block>>>(image);
  guarded<<<grid, block>>>(image, w, h);
}
