/* What the library's WebAssembly imports from the worker, and the state that its exports share.
 *
 * An export that has more to say than a number builds a reply: a JavaScript object, filled by the
 * reply_* calls. Inside a list the key is NULL. worker/replies.ts gives each reply's type. */
#ifndef PAGE_BRIDGE_H
#define PAGE_BRIDGE_H

#include "lifscope.h"

#define IMPORT(name) __attribute__((import_module("worker"), import_name(#name))) name
#define EXPORT(name) __attribute__((export_name(#name))) name

void IMPORT(reply_object)(const char *key);
void IMPORT(reply_list)(const char *key);
void IMPORT(reply_end)(void);
void IMPORT(reply_null)(const char *key);
void IMPORT(reply_flag)(const char *key, bool flag);
void IMPORT(reply_number)(const char *key, double number);
void IMPORT(reply_integer)(const char *key, int64_t integer);
void IMPORT(reply_wide)(const char *key, uint64_t low, uint64_t high);
void IMPORT(reply_string)(const char *key, const char *utf8_or_null);
void IMPORT(reply_file_text)(const char *key, const char *bytes_or_null, size_t length);
void IMPORT(reply_bytes)(const char *key, const void *bytes, size_t size);

bool IMPORT(keep_going)(void *context, double done);
bool IMPORT(take_output)(void *context, const void *bytes, size_t size);
bool IMPORT(find_include)(void *context, const char *name, const void **bytes, size_t *size);

/* A worker holds one file. */
typedef struct {
    lif_pattern *pattern;
    lif_runner *runner;
    lif_pattern *later; /* NULL at the file's own generation */
} page_state;

extern page_state page;

lif_host page_host(void);

/* The generation that is shown. */
const lif_pattern *page_shown(void);

void reply_count(const char *key, lif_count count);
void reply_box(const char *key, lif_box box);

/* Puts the cause in the reply, unless the result is LIF_OK. With no message, a general one.
 * Returns whether all is well. */
static inline bool reply_result(lif_result result, const char *message)
{
    if (result != LIF_OK)
        reply_string("failure", message ? message : lif_result_text(result));
    return result == LIF_OK;
}

/* document.c */
void *EXPORT(page_allocate)(size_t size);
void EXPORT(page_release)(void *block);
void EXPORT(page_formats)(void);
void EXPORT(page_close)(void);
void EXPORT(page_read)(const void *bytes, size_t size, const char *format,
                       lif_empty_lines empty_lines, bool other_encoding, const char *block);
void EXPORT(page_facts)(void);
void EXPORT(page_describe)(void);

/* link.c */
void EXPORT(page_state_at)(int64_t x, int64_t y);
void EXPORT(page_link_cell)(int64_t x, int64_t y);
void EXPORT(page_link_byte)(size_t offset);
void EXPORT(page_roles)(size_t start, size_t end);
void EXPORT(page_line_count)(void);
void EXPORT(page_lines)(size_t first, size_t count);

/* output.c */
void reply_colours(void);
/* In a picture that is nearly empty, makes each pixel that stands alone a dot of 3 × 3. */
void widen_specks(const lif_pixel *pixels, lif_view view, uint32_t *rgba);
void EXPORT(page_draw)(int64_t x, int64_t y, unsigned shift, uint32_t width, uint32_t height,
                       bool dark);
void EXPORT(page_thumbnail)(uint32_t width, uint32_t height, bool dark);
void EXPORT(page_text)(int64_t left, int64_t top, int64_t right, int64_t bottom, size_t max_size);
void EXPORT(page_check_write)(const char *format, bool lossy, size_t max_size);
void EXPORT(page_write)(const char *format, bool lossy, size_t max_size);
void EXPORT(page_picture)(uint32_t max_size, bool dark, bool svg);

/* run.c */
void EXPORT(page_rewind)(void);
void EXPORT(page_advance)(uint64_t low, uint64_t high);
void EXPORT(page_catch_up)(void);
void EXPORT(page_identify)(void);
void EXPORT(page_compare_readings)(void);

#endif
