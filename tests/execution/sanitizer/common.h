// What the kernels of this folder share. Most take `mended`: with 0 they have their fault, and with 1 they are right.
#include "../../../examples/opencl/builtins.h"

#define ID get_local_id(0)
#define GROUP get_group_id(0)
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define RELAXED __ATOMIC_RELAXED
#define LOAD(pointer, order, scope) __scoped_atomic_load_n(pointer, order, __MEMORY_SCOPE_##scope)
#define STORE(pointer, value, order, scope) __scoped_atomic_store_n(pointer, value, order, __MEMORY_SCOPE_##scope)
#define ADD(pointer, value, order, scope) __scoped_atomic_fetch_add(pointer, value, order, __MEMORY_SCOPE_##scope)
#define FENCE(order) __builtin_amdgcn_fence(order, "agent")
// Keeps clang from forwarding a store to a load, and orders nothing between waves.
#define OPAQUE __asm__ volatile("" ::: "memory")
