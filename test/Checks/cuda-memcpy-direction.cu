// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-memcpy-direction'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} %s | %{expect}
// RUN: %clang-tidy --checks='-*,cuda-memcpy-direction' %s -- | %{expect}

static int *onDevice() {
  int *device;
  cudaMalloc(&device, 64);
  return device;
}

__constant__ int table[16];

void kinds() {
  int host[16] = {}, *a = onDevice(), *b = onDevice();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the kind is cudaMemcpyDeviceToHost, but the destination, 'a', is device memory
  cudaMemcpy(a, host, 64, cudaMemcpyDeviceToHost);
  // CHECK: note: use cudaMemcpyHostToDevice, or exchange the pointers
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the kind is cudaMemcpyHostToDevice, but the source, 'b', is device memory
  cudaMemcpyAsync(a, b, 64, cudaMemcpyHostToDevice);
  // CHECK: note: use cudaMemcpyDeviceToDevice
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the kind is cudaMemcpyDeviceToDevice, but the destination, 'host', is on the host's stack
  cudaMemcpy2D(host, 16, a, 16, 16, 4, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the kind is cudaMemcpyHostToDevice, but the source
  cudaMemcpyToSymbol(table, a, 64);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemset' needs device memory, but its destination, 'host'
  cudaMemset(host, 0, 64);

  cudaMemcpy3DParms volume = {};
  volume.srcPtr = make_cudaPitchedPtr(a, 16, 16, 2);
  volume.dstPtr = make_cudaPitchedPtr(host, 16, 16, 2);
  volume.extent = make_cudaExtent(16, 2, 2);
  volume.kind = cudaMemcpyHostToDevice;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the kind is cudaMemcpyHostToDevice, but the destination, 'host'
  cudaMemcpy3D(&volume);
}

static void move(void *to, const void *from) {
  cudaMemcpy(to, from, 64, cudaMemcpyDeviceToDevice);
}

void ownAddress(double *result, const double *unknown) {
  int count, *a = onDevice(), *b = onDevice();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy' reads the pointer 'a' itself, not what it points to
  cudaMemcpy(&count, &a, sizeof count, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy' overwrites the pointer 'b' itself
  move(&b, a);
  // CHECK: note: the copy is made here
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy' overwrites the pointer 'result' itself
  cudaMemcpy(&result, unknown, sizeof(double), cudaMemcpyDeviceToHost);
}

__device__ int *current;

void quiet(int *unknown, cudaMemcpyKind kind, bool up) {
  int host[16] = {}, *device = onDevice(), *pinned, *managed, **pointers;
  cudaMallocHost(&pinned, 64);
  cudaMallocManaged(&managed, 64);
  cudaMalloc(&pointers, sizeof(int *));
  cudaMemcpy(device, host, 64, cudaMemcpyDefault);
  cudaMemcpy(device, host, 64, kind);
  cudaMemcpy(up ? device : host, up ? host : device, 64, up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
  cudaMemcpy(device, unknown, 64, cudaMemcpyDeviceToDevice);
  cudaMemcpy(device, pinned, 64, cudaMemcpyDeviceToDevice);
  cudaMemcpy(managed, device, 64, cudaMemcpyDeviceToHost);
  cudaMemcpy(pointers, &device, sizeof device, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(current, &device, sizeof device);
  cudaMemcpy(&device, pointers, sizeof device, cudaMemcpyDeviceToHost);
  cudaMemcpy(table, host, 64, cudaMemcpyHostToDevice);
}
