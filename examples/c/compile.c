/* Compiles one kernel for four processors at once, through the C interface. */
#include <gcnc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static const char KERNEL[] =
    "define amdgpu_kernel void @answer(ptr addrspace(1) %out) {\n"
    "  store i32 42, ptr addrspace(1) %out\n"
    "  ret void\n"
    "}\n";

static void *compile(void *processor) {
  const char *flags[] = {"-mtriple=amdgcn-amd-amdhsa", "-mcpu", processor};
  return (void *)gcnc_compile(KERNEL, strlen(KERNEL), flags, 3);
}

int main(void) {
  char *processors[] = {"tahiti", "fiji", "gfx900", "fijj"};
  const char *expected[] = {"buffer_store_dword", "flat_store_dword", "global_store_dword", "did you mean 'fiji'"};
  pthread_t threads[4];
  int failures = 0;
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, compile, processors[i]);
  for (int i = 0; i < 4; i++) {
    void *joined;
    pthread_join(threads[i], &joined);
    const gcnc_result *result = joined;
    const char *found = strstr(result->output ? result->output : result->message, expected[i]);
    printf("%s: %s\n", processors[i], found ? expected[i] : result->message);
    failures += !found;
    gcnc_free(result);
  }
  return failures;
}
