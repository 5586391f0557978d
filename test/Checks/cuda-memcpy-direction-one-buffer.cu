// A buffer from outside is not on both sides of a copy.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-memcpy-direction %s | FileCheck %s --implicit-check-not=warning:

struct Job { char *device, *host; size_t done; };
void upload(Job *job, size_t n) {
  cudaMemcpy(job->device, job->host, n, cudaMemcpyHostToDevice);
  cudaMemcpy(job->device + n, job->device, n, cudaMemcpyDeviceToDevice);
  cudaMemcpy(job->device + n, job->device, n, cudaMemcpyDefault);
  // CHECK: :[[@LINE+1]]:3: warning: the kind is cudaMemcpyHostToDevice, but the source and the destination are both in
  cudaMemcpy(job->device + job->done, job->device + job->done, n, cudaMemcpyHostToDevice);
}
