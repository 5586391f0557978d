constexpr int threads = 2048;
