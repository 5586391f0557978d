// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-graph-capture'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} %s | %{expect}
// RUN: %{lint} --strict %s | %{expect} --check-prefixes=CHECK,STRICT

__global__ void advance(int *data) { ++data[threadIdx.x]; }

struct CaptureSetup {
  cudaStream_t origin, side, apart;
  cudaEvent_t forked, joined;
  cudaGraph_t graph;
  CaptureSetup() {
    cudaStreamCreate(&origin);
    cudaStreamCreate(&side);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&forked);
    cudaEventCreate(&joined);
  }
};
constexpr cudaStreamCaptureMode global = cudaStreamCaptureModeGlobal;

void defaultStreams() {
  cudaGraph_t graph;
  cudaStreamBeginCapture(cudaStreamPerThread, global);
  cudaStreamEndCapture(cudaStreamPerThread, &graph);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaStreamBeginCapture' fails, since the legacy default stream cannot be captured
  cudaStreamBeginCapture(0, global);
  // CHECK: note: capture a stream from 'cudaStreamCreate', or 'cudaStreamPerThread'
}

void waitsInside(int *data) {
  CaptureSetup r;
  cudaStreamBeginCapture(r.origin, global);
  advance<<<1, 32, 0, r.origin>>>(data);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaStreamSynchronize' waits for work that is being captured, which ends the capture with an error
  cudaStreamSynchronize(r.origin);
  // CHECK: note: the capture begins here
  // CHECK: note: wait after 'cudaGraphLaunch' instead
  // The capture is already broken.
  cudaDeviceSynchronize();
  cudaStreamEndCapture(r.origin, &r.graph);
}

void waitsAfter(int *data) {
  CaptureSetup r;
  cudaStreamBeginCapture(r.origin, global);
  advance<<<1, 32, 0, r.origin>>>(data);
  cudaStreamEndCapture(r.origin, &r.graph);
  cudaStreamSynchronize(r.origin);
}

void legacyStream(int *data) {
  CaptureSetup r;
  cudaStreamBeginCapture(r.apart, global);
  advance<<<1, 32>>>(data);
  cudaStreamEndCapture(r.apart, &r.graph);
  cudaStreamBeginCapture(r.origin, global);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the launch uses the legacy default stream while a stream that blocks it is being captured
  advance<<<1, 32>>>(data);
  cudaStreamEndCapture(r.origin, &r.graph);
}

void outsideEvent() {
  CaptureSetup r;
  cudaEventRecord(r.forked, r.side);
  cudaStreamBeginCapture(r.origin, global);
  cudaStreamWaitEvent(r.origin, r.forked, cudaEventWaitExternal);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaStreamWaitEvent' makes a captured stream wait for an event from outside the capture
  cudaStreamWaitEvent(r.origin, r.forked, 0);
  cudaStreamEndCapture(r.origin, &r.graph);
}

void allocations(int **data) {
  CaptureSetup r;
  cudaStreamBeginCapture(r.origin, cudaStreamCaptureModeRelaxed);
  cudaMalloc(&data[0], 128);
  cudaStreamEndCapture(r.origin, &r.graph);
  cudaStreamBeginCapture(r.origin, global);
  cudaMallocAsync(&data[1], 128, r.origin);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMalloc' is not allowed while a stream is being captured in this mode
  cudaMalloc(&data[2], 128);
  cudaStreamEndCapture(r.origin, &r.graph);
}

static void beginAndFork(CaptureSetup &r, int *data) {
  cudaStreamBeginCapture(r.origin, global);
  cudaEventRecord(r.forked, r.origin);
  cudaStreamWaitEvent(r.side, r.forked);
  advance<<<1, 32, 0, r.side>>>(data);
  cudaEventRecord(r.joined, r.side);
}

void unjoined(int *data) {
  CaptureSetup r;
  beginAndFork(r, data);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaStreamEndCapture' fails, since a forked stream has not been joined
  cudaStreamEndCapture(r.origin, &r.graph);
  // CHECK: note: nothing waits for this work
}

void rejoined(int *data) {
  CaptureSetup r;
  beginAndFork(r, data);
  cudaStreamWaitEvent(r.origin, r.joined);
  cudaStreamEndCapture(r.origin, &r.graph);
}

void underFlag(bool debugging) {
  CaptureSetup r;
  cudaStreamBeginCapture(r.origin, global);
  if (debugging)
    // STRICT: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaDeviceSynchronize' waits for work that is being captured, which ends the capture with an error
    cudaDeviceSynchronize();
  cudaStreamEndCapture(r.origin, &r.graph);
}
