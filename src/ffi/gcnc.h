/* gcnc's C interface: textual LLVM IR in, AMD GCN code out. Link with -lgcnc.
 * Both functions may be called from many threads at once. */
#ifndef GCNC_H
#define GCNC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gcnc_result {
  /* The assembly or the ELF file, followed by a zero byte that `size` does not count. NULL after an error. */
  const char *output;
  size_t size;
  /* The error; or else any warnings, and the report if -report asked for one. Never NULL. */
  const char *message;
} gcnc_result;

/* Compiles `ir_size` bytes of IR with llc's flags, such as "-mcpu=gfx900" and "-filetype=obj".
 * The result is never NULL, and lives until gcnc_free. */
const gcnc_result *gcnc_compile(const char *ir, size_t ir_size, const char *const *flags, size_t flag_count);

/* Frees a result. NULL is allowed. */
void gcnc_free(const gcnc_result *result);

#ifdef __cplusplus
}
#endif

#endif
