// Code for old toolkits parses in full.
// RUN: %cuda-lint --checks=-*,cuda-launch-limits %s
// RUN: %cuda-lint --checks=-*,cuda-launch-limits --cuda-path=none %s
// RUN: %if cuda12 %{ %cuda-lint --checks=-*,cuda-launch-limits --cuda-path=%cuda12 %s %}

texture<float> Line;
texture<uchar4, 2, cudaReadModeNormalizedFloat> Image;
surface<void, cudaSurfaceType2D> Canvas;

__global__ void blend(float *Out) {
  float4 Pixel = tex2D(Image, 0.5f, 0.5f);
  Out[0] = tex1Dfetch(Line, 3) + __shfl_down(Pixel.w, 1) + __ballot(1);
  surf2Dwrite(Out[0], Canvas, 0, 0);
}

void prepare(float *Data, cudaArray *Array) {
  Image.filterMode = cudaFilterModeLinear;
  cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
  cudaBindTexture(0, Line, Data, 64);
  cudaBindTexture(0, &Line, Data, &Format, 64);
  cudaBindTexture2D(0, Image, Data, Format, 4, 4, 16);
  cudaBindTextureToArray(Image, Array);
  cudaBindSurfaceToArray(Canvas, Array);
  cudaUnbindTexture(Line);
  cudaProfilerInitialize("in", "out", cudaCSV);

  cudaDeviceProp Device;
  cudaGetDeviceProperties(&Device, 0);
  cudaThreadSetLimit(cudaLimitStackSize, Device.clockRate + Device.computeMode);
  cudaMemPrefetchAsync(Data, 64, 0);
  cudaMemAdvise(Data, 64, cudaMemAdviseSetReadMostly, 0);
  cudaThreadSynchronize();
  cudaThreadExit();
}
