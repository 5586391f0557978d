// The nodes of a graph are launches and copies that run where it is launched.
// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-unguarded-thread-index,cuda-memcpy-size,cuda-pointer-lifetime,cuda-stream-order'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} %s | %{expect}

template <typename T = float> static T *fresh(size_t count) {
  T *data;
  cudaMalloc(&data, count * sizeof(T));
  return data;
}

static cudaGraph_t newGraph() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  return graph;
}

static void launchGraph(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, 0);
  cudaDeviceSynchronize();
}

static cudaGraphNode_t addKernel(cudaGraph_t graph, void (*kernel)(float *), int threads, float *out) {
  void *arguments[] = {&out};
  cudaKernelNodeParams launch = {(void *)kernel, dim3(1), dim3(threads), 0, arguments};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch);
  return node;
}

__global__ void tooWide(float *out) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 32 of block 0 writes element 32 of 'data', which has 32 elements
  out[threadIdx.x] = 0;
}
__global__ void ones(float *out) { out[threadIdx.x] = 1; }

void kernelNodes() {
  const cudaGraph_t graph = newGraph();
  addKernel(graph, tooWide, 33, fresh(32));
  addKernel(graph, ones, 32, fresh(32));
  launchGraph(graph);
}

void copyNodes() {
  const cudaGraph_t graph = newGraph();
  cudaGraphNode_t node;
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, fresh(32), fresh(32), 128, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaGraphAddMemcpyNode1D' writes bytes 0 to 127 of 'data', which has 64 bytes
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, fresh(16), fresh(32), 128, cudaMemcpyDeviceToDevice);
  launchGraph(graph);
}

void edges() {
  const cudaGraph_t graph = newGraph();
  float *data = fresh(32);
  cudaGraphNode_t node, writer = addKernel(graph, ones, 32, data);
  cudaGraphAddMemcpyNode1D(&node, graph, &writer, 1, fresh(32), data, 128, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaGraphAddMemcpyNode1D' in a stream reads 'data' while kernel 'ones' in stream 'writer' may still be writing it
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, fresh(32), data, 128, cudaMemcpyDeviceToDevice);
  launchGraph(graph);
}

void freedBeforeLaunch() {
  float *data = fresh(32);
  cudaGraph_t graph;
  cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'ones' writes 'data' after it was freed
  ones<<<1, 32, 0, cudaStreamPerThread>>>(data);
  cudaStreamEndCapture(cudaStreamPerThread, &graph);
  cudaFree(data);
  launchGraph(graph);
}
