/* gcnc's C interface: LLVM IR in, AMD GPU code out, and an emulator that runs that code. Link with -lgcnc.
 * All functions may be called from many threads at once, also with the same options, but not with the same device. */
#ifndef GCNC_H
#define GCNC_H

#include <stddef.h>
#include <stdint.h>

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

/* An emulated GPU, whose buffers and global variables last between launches. The library has what follows only with
 * its `emulator` feature, which is on by default.
 *
 * A function that returns a `const char *` returns NULL, or else why it failed. That text, like any in an outcome,
 * lives until the next call with the same device. */
typedef struct gcnc_device gcnc_device;

/* The result is never NULL. */
gcnc_device *gcnc_device_new(void);

/* Frees a device, with its programs and its buffers. NULL is allowed. */
void gcnc_device_free(gcnc_device *device);

/* Loads a code object from any compiler, and sets `*program` to its number on this device. */
const char *gcnc_load(gcnc_device *device, const void *code, size_t size, size_t *program);
const char *gcnc_unload(gcnc_device *device, size_t program);

/* Finds a program's global variable. */
const char *gcnc_global(gcnc_device *device, size_t program, const char *name, uint64_t *address, size_t *size);

/* Allocates a buffer of zeros, at a multiple of 256. */
const char *gcnc_allocate(gcnc_device *device, size_t size, uint64_t *address);
const char *gcnc_deallocate(gcnc_device *device, uint64_t address);

/* These copy to and from an address in a buffer or a global variable. */
const char *gcnc_write(gcnc_device *device, uint64_t address, const void *data, size_t size);
const char *gcnc_read(gcnc_device *device, uint64_t address, void *data, size_t size);

/* The bytes of an argument; those of a pointer are the uint64_t of its address. With NULL for `data`, it is a pointer to
 * `size` bytes of dynamic LDS. */
typedef struct gcnc_argument {
  const void *data;
  size_t size;
} gcnc_argument;

enum { GCNC_SANITIZE = 1, GCNC_COOPERATIVE = 2, GCNC_PROFILE = 4 };

/* A field that is zero keeps its default. */
typedef struct gcnc_launch {
  /* Mangled or not. The default is the program's only kernel. */
  const char *kernel;
  /* The work-items in the grid and in a group, along x, y and z. */
  uint32_t global[3], local[3];
  const gcnc_argument *arguments;
  size_t argument_count;
  /* Bytes of LDS that have no argument. */
  uint32_t dynamic_lds;
  /* Any of GCNC_SANITIZE, GCNC_COOPERATIVE and GCNC_PROFILE. */
  uint32_t flags;
  /* The text of a launch file that gives the defaults, such as "{\"step_limit\": 1000}". */
  const char *defaults;
} gcnc_launch;

typedef struct gcnc_outcome {
  /* The instructions that ran, counted once for each wave, and an estimate of the cycles. */
  uint64_t instructions, cycles;
  /* What the kernel printed. Never NULL. */
  const char *printed;
  /* Where the cycles went, as text and as a web page. NULL without GCNC_PROFILE. */
  const char *profile_text, *profile_html;
} gcnc_outcome;

/* Runs a kernel to its end. `outcome` may be NULL. After a failure, memory keeps what the kernel has written. */
const char *gcnc_run(gcnc_device *device, size_t program, const gcnc_launch *launch, gcnc_outcome *outcome);

#ifdef __cplusplus
}
#endif

#endif
