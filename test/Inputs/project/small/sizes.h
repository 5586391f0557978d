constexpr int threads = 256;
