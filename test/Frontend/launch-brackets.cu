// Visual Studio's formatter puts spaces into the brackets of a launch.
// RUN: %exits 2 %cuda-lint --checks=-cuda-unchecked-launch %s | FileCheck %s --implicit-check-not=error:

__global__ void kernel(int) {}

template <class T> struct Box;
template <class T> Box<T> &operator<<(Box<T> &, int);
template <class T> struct Box {
  friend Box &operator<< <T>(Box &, int);
};

static_assert(sizeof("<< <") == 5 && "<< <"[2] == ' ', "strings stay");

int main() {
  kernel << <1, 8 >> 1 >> > (0);
  kernel < < <1, sizeof(Box<Box<Box<int> > >) > > > (0);
  // CHECK: launch-brackets.cu:[[@LINE+1]]:26: error: use of undeclared identifier 'missing'
  kernel << <1, 1 >> > ( missing);
}
