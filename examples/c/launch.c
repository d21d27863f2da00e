/* Compiles a kernel and runs it twice on the emulator, through the C interface. */
#include <assert.h>
#include <gcnc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char KERNEL[] =
    "@calls = addrspace(1) global i32 0\n"
    "define amdgpu_kernel void @scale(ptr addrspace(1) %values, float %factor) {\n"
    "  %id = call i32 @llvm.amdgcn.workitem.id.x()\n"
    "  %at = getelementptr float, ptr addrspace(1) %values, i32 %id\n"
    "  %old = load float, ptr addrspace(1) %at\n"
    "  %new = fmul float %old, %factor\n"
    "  store float %new, ptr addrspace(1) %at\n"
    "  atomicrmw add ptr addrspace(1) @calls, i32 1 monotonic\n"
    "  ret void\n"
    "}\n";

static void check(const char *error) {
  if (error) {
    fprintf(stderr, "%s\n", error);
    exit(1);
  }
}

int main(void) {
  const char *flags[] = {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=hsaco"};
  const gcnc_result *code = gcnc_compile(KERNEL, strlen(KERNEL), flags, 3);
  check(code->output ? NULL : code->message);
  gcnc_device *device = gcnc_device_new();
  size_t program;
  check(gcnc_load(device, code->output, code->size, &program));
  gcnc_free(code);

  float values[] = {1, 2, 3, 4}, factor = 3;
  uint64_t buffer;
  check(gcnc_allocate(device, sizeof values, &buffer));
  check(gcnc_write(device, buffer, values, sizeof values));

  gcnc_argument arguments[] = {{&buffer, sizeof buffer}, {&factor, sizeof factor}};
  gcnc_launch launch = {.global = {4}, .local = {4}, .arguments = arguments, .argument_count = 2};
  check(gcnc_run(device, program, &launch, NULL));
  launch.flags = GCNC_SANITIZE | GCNC_PROFILE;
  gcnc_outcome outcome;
  check(gcnc_run(device, program, &launch, &outcome));
  assert(outcome.cycles > 0 && strstr(outcome.profile_html, "v_mul_f32"));
  puts(outcome.profile_text);

  /* The buffer and the global variable have lasted through both launches. */
  uint64_t variable;
  uint32_t calls;
  check(gcnc_global(device, program, "calls", &variable, NULL));
  check(gcnc_read(device, variable, &calls, sizeof calls));
  check(gcnc_read(device, buffer, values, sizeof values));
  assert(calls == 8 && values[0] == 9 && values[3] == 36);

  /* A mistake comes back as a message. */
  launch.defaults = "{\"step_limit\": 2}";
  assert(strstr(gcnc_run(device, program, &launch, NULL), "limit"));
  launch.defaults = NULL;
  launch.global[0] = launch.local[0] = 5;
  assert(strstr(gcnc_run(device, program, &launch, NULL), "outside"));
  check(gcnc_deallocate(device, buffer));
  assert(gcnc_read(device, buffer, values, sizeof values));
  check(gcnc_unload(device, program));
  assert(strstr(gcnc_run(device, program, &launch, NULL), "not loaded"));
  gcnc_device_free(device);
}
