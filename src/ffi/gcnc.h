/* gcnc's C interface: LLVM IR in, AMD GPU code out. Link with -lgcnc.
 * All functions may be called from many threads at once, also with the same options. */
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

/* Compiles `ir_size` bytes of IR, as text or bitcode, with llc's flags, such as "-mcpu=gfx900" and "-filetype=obj".
 * The result is never NULL, and lives until gcnc_free. */
const gcnc_result *gcnc_compile(const char *ir, size_t ir_size, const char *const *flags, size_t flag_count);

/* Flags that are parsed once. They also keep the device libraries, once a compilation has loaded those. */
typedef struct gcnc_options gcnc_options;

/* The result is never NULL. A bad flag is reported by each compilation that is given these options. */
gcnc_options *gcnc_options_new(const char *const *flags, size_t flag_count);

/* Frees options that no compilation is using any more. NULL is allowed. */
void gcnc_options_free(gcnc_options *options);

/* Textual IR, bitcode, or an archive of bitcode. */
typedef struct gcnc_file {
  /* What messages call it. NULL is allowed. */
  const char *name;
  const char *data;
  size_t size;
} gcnc_file;

/* Links the files into one program, and compiles it. NULL options are the defaults. The result is as above. */
const gcnc_result *gcnc_compile_files(const gcnc_file *files, size_t file_count, const gcnc_options *options);

/* Frees a result. NULL is allowed. */
void gcnc_free(const gcnc_result *result);

#ifdef __cplusplus
}
#endif

#endif
