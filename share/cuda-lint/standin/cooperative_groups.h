// Cooperative groups: blocks, grids, clusters, tiles and active threads.
#pragma once

#include "cuda_runtime.h"

#define _COOPERATIVE_GROUPS_H_

#define __STANDIN_GROUP(Static, Const, Count)                                  \
  Static __device__ void sync() Const;                                         \
  Static __device__ Count size() Const;                                        \
  Static __device__ Count num_threads() Const;                                 \
  Static __device__ Count thread_rank() Const;
#define __STANDIN_WARP_GROUP                                                   \
  __device__ unsigned meta_group_rank() const;                                 \
  __device__ unsigned meta_group_size() const;                                 \
  template <class T> __device__ T shfl(T value, int rank) const;               \
  template <class T> __device__ T shfl_up(T value, unsigned delta) const;      \
  template <class T> __device__ T shfl_down(T value, unsigned delta) const;    \
  __device__ int any(int predicate) const;                                     \
  __device__ int all(int predicate) const;                                     \
  __device__ unsigned ballot(int predicate) const;                             \
  template <class T> __device__ unsigned match_any(T value) const;             \
  template <class T> __device__ unsigned match_all(T value, int &all) const;

namespace cooperative_groups {
namespace __v1 {

class thread_group {
public:
  __STANDIN_GROUP(, const, unsigned long long)

private:
  unsigned long long __state[2];
};

class thread_block : public thread_group {
public:
  __STANDIN_GROUP(static, , unsigned)
  static __device__ dim3 group_index();
  static __device__ dim3 thread_index();
  static __device__ dim3 group_dim();
  static __device__ dim3 dim_threads();
  struct arrival_token {};
  __device__ arrival_token barrier_arrive() const;
  __device__ void barrier_wait(arrival_token &&token) const;
};

class grid_group : public thread_group {
public:
  __device__ bool is_valid() const;
  __device__ void sync() const;
  static __device__ unsigned long long size();
  static __device__ unsigned long long num_threads();
  static __device__ unsigned long long thread_rank();
  static __device__ unsigned long long num_blocks();
  static __device__ unsigned long long block_rank();
  static __device__ dim3 group_dim();
  static __device__ dim3 dim_blocks();
  static __device__ dim3 block_index();
  static __device__ dim3 dim_threads();
  static __device__ dim3 thread_index();
  static __device__ unsigned long long num_clusters();
  static __device__ unsigned long long cluster_rank();
  static __device__ dim3 dim_clusters();
  static __device__ dim3 cluster_index();
  using arrival_token = unsigned;
  __device__ arrival_token barrier_arrive() const;
  __device__ void barrier_wait(arrival_token &&token) const;
};

class cluster_group : public thread_group {
public:
  __STANDIN_GROUP(static, , unsigned)
  static __device__ unsigned num_blocks();
  static __device__ unsigned block_rank();
  static __device__ dim3 dim_blocks();
  static __device__ dim3 block_index();
  template <class T> static __device__ T *map_shared_rank(T *address, int rank);
  static __device__ unsigned query_shared_rank(const void *address);
  static __device__ dim3 dim_threads();
  static __device__ dim3 thread_index();
  using arrival_token = struct {};
  static __device__ arrival_token barrier_arrive();
  static __device__ void barrier_wait();
  static __device__ void barrier_wait(arrival_token &&token);
};
__device__ cluster_group this_cluster();

class coalesced_group : public thread_group {
public:
  __STANDIN_GROUP(, const, unsigned)
  __STANDIN_WARP_GROUP
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_group {
public:
  // A tile may forget which group it was cut from.
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &);

  static __device__ constexpr unsigned size() { return Size; }
  static __device__ constexpr unsigned num_threads() { return Size; }
  static __device__ unsigned thread_rank();
  __device__ void sync() const;
  __STANDIN_WARP_GROUP
  template <class T> __device__ T shfl_xor(T value, unsigned mask) const;
};

template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

__device__ thread_block this_thread_block();
template <unsigned MaxBlockSize>
__device__ thread_block this_thread_block(block_tile_memory<MaxBlockSize> &);
__device__ grid_group this_grid();
__device__ coalesced_group coalesced_threads();
__device__ thread_block_tile<1> this_thread();

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent>
tiled_partition(const Parent &parent);
__device__ thread_group tiled_partition(const thread_group &parent,
                                        unsigned size);
__device__ thread_group tiled_partition(const thread_block &parent,
                                        unsigned size);
__device__ coalesced_group tiled_partition(const coalesced_group &parent,
                                           unsigned size);
template <class Group>
__device__ coalesced_group binary_partition(const Group &parent,
                                            bool predicate);
template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group &parent, Label label);

template <class Group> __device__ void sync(const Group &group);
template <class Group>
__device__ auto thread_rank(const Group &group)
    -> decltype(group.thread_rank());
template <class Group>
__device__ auto group_size(const Group &group) -> decltype(group.num_threads());

} // namespace __v1
using namespace __v1;
} // namespace cooperative_groups
