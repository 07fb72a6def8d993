#include "parts/list.h"

#include "base/map.h"
#include "read/text.h"

#include <stdlib.h>

enum {
    MOST_SHARED_RULES = 1000 /* each part may have to look at them all */
};

typedef LIF_ARRAY(size_t) block_numbers;

/* ---- Blocks ---------------------------------------------------------------------------------- */

static int by_number(const void *one, const void *other)
{
    size_t first = *(const size_t *)one;
    size_t second = *(const size_t *)other;
    return (first > second) - (first < second);
}

/* A block and all that it includes, directly or through others, in file order. */
static block_numbers blocks_used_by(lif_memory *memory, const lif_part_list *list,
                                    const lif_listed_part *part)
{
    const lif_block *blocks = list->blocks.items + part->first_block;
    block_numbers used = {0};
    lif_map met = {.memory = memory};
    lif_map_put(&met, part->block, 0);
    (void)LIF_PUSH(memory, used, part->block);
    for (size_t i = 0; i < used.count && !memory->failed; i++) {
        const lif_block *block = &blocks[used.items[i]];
        for (size_t need = block->first_need; need < block[1].first_need; need++) {
            if (lif_map_get(&met, list->needs.items[need], &(lif_u128){0}))
                continue;
            lif_map_put(&met, list->needs.items[need], 0);
            (void)LIF_PUSH(memory, used, list->needs.items[need]);
        }
    }
    lif_map_free(&met);
    if (used.count)
        qsort(used.items, used.count, sizeof *used.items, by_number);
    return used;
}

static void copy_blocks(lif_memory *memory, lif_part_list *list, const lif_source *source)
{
    for (size_t i = 0; i < source->blocks.count; i++) {
        lif_block block = source->blocks.items[i];
        block.span = lif_file_span(source, block.span);
        block.first_need += list->needs.count;
        (void)LIF_PUSH(memory, list->blocks, block);
    }
    for (size_t i = 0; i < source->needs.count; i++)
        (void)LIF_PUSH(memory, list->needs, source->needs.items[i]);
    (void)LIF_PUSH(memory, list->blocks, (lif_block){.first_need = list->needs.count});
}

/* ---- Listing --------------------------------------------------------------------------------- */

static void add_part(lif_memory *memory, lif_part_list *list, lif_listed_part part, lif_text name)
{
    part.name = list->names.count;
    part.part.name = (lif_text){NULL, name.length, name.offset};
    if (!LIF_RESERVE(memory, list->names, part.name + name.length + 1))
        return;
    if (name.length)
        memcpy(list->names.items + part.name, name.bytes, name.length);
    list->names.count += name.length;
    list->names.items[list->names.count++] = 0;
    (void)LIF_PUSH(memory, list->parts, part);
}

void lif_list_part(lif_memory *memory, lif_part_list *list, const lif_sighting *seen, lif_text name)
{
    add_part(memory, list, (lif_listed_part){.part.span = seen->span, .seen = *seen}, name);
}

bool lif_list_blocks(lif_memory *memory, lif_part_list *list, const lif_sighting *seen,
                     lif_text name, const lif_pattern *reading)
{
    const lif_source *source = reading->source;
    /* Past a fault, nobody knows which blocks there are or which are used. */
    if (source->blocks.count < 2 || lif_byte(&source->text, source->stop) != LIF_END)
        return false;
    lif_listed_part part = {.part.span = seen->span,
                            .seen = *seen,
                            .first_block = list->blocks.count,
                            .block_count = source->blocks.count,
                            .has_outside = true,
                            .shared_rule = lif_file_span(source, source->shared_rule)};
    copy_blocks(memory, list, source);
    block_numbers used = memory->failed ? (block_numbers){0} : blocks_used_by(memory, list, &part);
    bool has_others = used.count < part.block_count && !memory->failed;
    for (size_t next_used = 1; has_others && part.block < part.block_count; part.block++) {
        const lif_block *block = &list->blocks.items[part.first_block + part.block];
        if (next_used < used.count && used.items[next_used] == part.block) {
            next_used++;
        } else if (part.block || !block->is_empty) {
            part.part.span = part.block ? block->span : seen->span;
            add_part(memory, list, part, part.block ? reading->blocks.items[part.block - 1] : name);
            part.has_outside = false;
        }
    }
    lif_release(memory, used.items);
    return has_others;
}

static void *keep_copy(lif_pattern *pattern, const void *items, size_t size)
{
    void *copy = lif_keep(pattern, size);
    return copy && size ? memcpy(copy, items, size) : copy;
}

#define KEEP_ITEMS(pattern, array)                                                                 \
    ((array).items = keep_copy(pattern, (array).items, (array).count * sizeof *(array).items))

const lif_part_list *lif_keep_list(lif_pattern *pattern, const lif_part_list *list)
{
    lif_part_list *kept = keep_copy(pattern, list, sizeof *list);
    if (!kept || !KEEP_ITEMS(pattern, kept->parts) || !KEEP_ITEMS(pattern, kept->blocks) ||
        !KEEP_ITEMS(pattern, kept->needs) || !KEEP_ITEMS(pattern, kept->names) ||
        !KEEP_ITEMS(pattern, kept->rules))
        return NULL;
    for (size_t i = 0; i < kept->parts.count; i++) {
        lif_listed_part *listed = &kept->parts.items[i];
        listed->part.number = i + 1;
        listed->part.name.bytes =
            listed->part.name.length ? kept->names.items + listed->name : NULL;
    }
    return kept;
}

void lif_free_list(lif_memory *memory, lif_part_list *list)
{
    lif_release(memory, list->parts.items);
    lif_release(memory, list->blocks.items);
    lif_release(memory, list->needs.items);
    lif_release(memory, list->names.items);
    lif_release(memory, list->rules.items);
}

/* ---- Reading --------------------------------------------------------------------------------- */

static void clip_blocks(lif_line_scanner *scanner, const lif_part_list *list,
                        const lif_listed_part *part)
{
    const lif_block *blocks = list->blocks.items + part->first_block;
    lif_prefix prefix = part->seen.prefix;
    block_numbers used = blocks_used_by(scanner->clipping.memory, list, part);
    if (part->has_outside) {
        size_t at = part->seen.span.start;
        for (size_t i = 1, next_used = !part->block; i < part->block_count; i++) {
            if (next_used < used.count && used.items[next_used] == i) {
                next_used++;
                continue;
            }
            lif_clip_lines(scanner, (lif_span){at, blocks[i].span.start}, prefix);
            at = blocks[i].span.end;
        }
        lif_clip_lines(scanner, (lif_span){at, part->seen.span.end}, prefix);
    } else {
        lif_span rule = part->shared_rule;
        for (size_t i = 0; i < used.count; i++) {
            lif_span block = blocks[used.items[i]].span;
            if (rule.start < block.start) {
                lif_clip_lines(scanner, rule, prefix);
                rule = (lif_span){0};
            }
            lif_clip_lines(scanner, block, prefix);
        }
        lif_clip_lines(scanner, rule, prefix);
    }
    lif_release(scanner->clipping.memory, used.items);
}

static void clip_sighting(lif_line_scanner *scanner, const lif_sighting *seen)
{
    lif_span span = seen->span;
    if (seen->gap.end) {
        /* The header may be quoted more deeply than the runs. */
        lif_prefix any = {seen->prefix.has_x, UINT32_MAX, UINT32_MAX};
        lif_clip_lines(scanner, (lif_span){span.start, seen->gap.start}, any);
        lif_clip_letter(&scanner->clipping, '\n', lif_byte_span(seen->gap.start));
        span.start = seen->gap.end;
    }
    lif_clip_lines(scanner, span, seen->prefix);
}

static lif_result read_part(const lif_source *whole, const lif_part_list *list,
                            const lif_listed_part *part, const lif_options *options,
                            lif_pattern **pattern)
{
    if (!part->seen.is_changed && !part->block_count)
        return lif_read_span(whole, part->seen.span, options, pattern);
    lif_memory memory = lif_memory_for(&options->host);
    lif_line_scanner scanner;
    lif_start_line_scanner(&scanner, &memory, whole->input);
    if (part->block_count)
        clip_blocks(&scanner, list, part);
    else
        clip_sighting(&scanner, &part->seen);
    lif_result result = lif_read_clipping(whole, &scanner.clipping, options, pattern);
    lif_free_clipping(&scanner.clipping);
    return result;
}

lif_result lif_read_sighting(const lif_source *whole, const lif_sighting *seen,
                             const lif_options *options, lif_pattern **pattern)
{
    return read_part(whole, NULL, &(lif_listed_part){.seen = *seen}, options, pattern);
}

/* The last section of that name above the part, or else the first below it. NULL if none. */
static const lif_rule_section *section_named(const lif_input *file, const lif_part_list *list,
                                             const lif_listed_part *part, const char *name)
{
    const lif_rule_section *found = NULL;
    for (size_t i = 0; i < LIF_MIN(list->rules.count, (size_t)MOST_SHARED_RULES); i++) {
        const lif_rule_section *next = &list->rules.items[i];
        if ((!found || next->span.start < part->part.span.start) &&
            lif_span_is(file, next->name, name))
            found = next;
    }
    return found;
}

/* Gives a part the table of its rule from elsewhere in the file. False for want of memory. */
static bool share_rule(const lif_part_list *list, const lif_listed_part *part, lif_pattern *pattern)
{
    const lif_input *file = &pattern->source->input;
    if (!pattern->facts.format || !*pattern->rule.name ||
        pattern->rule.origin == LIF_RULE_FROM_FILE)
        return true;
    const lif_rule_section *section = section_named(file, list, part, pattern->rule.name);
    if (!section)
        return true;
    lif_line_scanner scanner;
    lif_start_line_scanner(&scanner, &pattern->memory, *file);
    lif_clip_lines(&scanner, section->span, section->prefix);
    const uint8_t *text = scanner.clipping.text.items;
    size_t length = scanner.clipping.text.count;
    while (length && lif_is_line_end(text[length - 1]))
        length--;
    if (length)
        pattern->facts.rule_table = lif_keep_text(pattern, text, length, section->span.start);
    lif_free_clipping(&scanner.clipping);
    return !pattern->memory.failed && lif_pattern_measure(pattern) == LIF_OK;
}

lif_result lif_read_listed(const lif_source *whole, const lif_part_list *list, size_t index,
                           const lif_options *options, lif_pattern **pattern)
{
    const lif_listed_part *part = &list->parts.items[index];
    lif_options own = *options;
    if (part->block)
        own.block = list->names.items + part->name;
    lif_result result = read_part(whole, list, part, &own, pattern);
    if (result == LIF_OK && part->block &&
        (*pattern)->facts.foreign) { /* its first row is damaged */
        lif_pattern_free(*pattern);
        own.format = lif_format_named("xlife");
        result = read_part(whole, list, part, &own, pattern);
    }
    return result != LIF_OK || share_rule(list, part, *pattern)
               ? result
               : lif_refuse_for_memory(whole->input, options, pattern);
}
