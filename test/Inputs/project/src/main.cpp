#if defined(__CUDACC__) || defined(FACTOR)
#error "this file is not CUDA"
#endif

void scaleAll();
void fillAll();

int main() {
  fillAll();
  scaleAll();
}
