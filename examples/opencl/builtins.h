// The few OpenCL built-ins that these kernels use, so that they need no device library.
#define BY_AXIS(name, axis) ((axis) == 0 ? name##_x() : (axis) == 1 ? name##_y() : name##_z())

#define get_local_id(axis) BY_AXIS(__builtin_amdgcn_workitem_id, axis)
#define get_group_id(axis) BY_AXIS(__builtin_amdgcn_workgroup_id, axis)
#define get_local_size(axis) BY_AXIS(__builtin_amdgcn_workgroup_size, axis)
#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))

#define barrier(flags)                                       \
  (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"),    \
   __builtin_amdgcn_s_barrier(),                             \
   __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))
