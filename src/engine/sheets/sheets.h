/* The engine for counting rules, which see too far for the margins of tiles and of HashLife: a
 * sparse field of large squares with a byte for each cell. Only the part of each that is near a
 * change is stepped. */
#ifndef LIF_ENGINE_SHEETS_SHEETS_H
#define LIF_ENGINE_SHEETS_SHEETS_H

#include "engine/crew.h"
#include "engine/effort.h"
#include "engine/patch.h"
#include "engine/step/step.h"
#include "pattern/tree.h"

/* Its boxes count from its own corner. */
typedef struct {
    lif_point place; /* in sheets, from the origin */
    uint8_t *cells;  /* this generation and the last, which differ only within `changed` */
    lif_box changed, changing; /* in the last generation, and in the one being worked out */
    lif_box awake;             /* what is still to be stepped */
} lif_sheet;

/* A part of a sheet that the kernel steps in one call. */
typedef struct {
    lif_sheet *sheet;
    lif_box box;
    uint64_t work_before; /* that of the earlier swaths in its round */
    lif_box changed;      /* from its own corner */
} lif_swath;

/* Set the first three fields and zero the rest to start one. Failures show in the memory. */
typedef struct {
    lif_memory *memory;
    const lif_stepper *stepper;
    lif_grid grid; /* none, a plane or a torus */

    lif_point origin;
    LIF_ARRAY(lif_sheet) sheets; /* the first is not used */
    lif_index index;
    LIF_ARRAY(lif_swath) swaths; /* of the present round */
    size_t swept_count;          /* how many there were when the empty ones were last dropped */
    unsigned present;            /* which of its two generations each sheet is at */
} lif_sheets;

void lif_sheets_load(lif_sheets *field, const lif_store *store, lif_tree tree);

/* Leaves it as it was started. */
void lif_sheets_free(lif_sheets *field);

/* Takes up to `*generations`, and leaves there how many it took, whatever the result. */
lif_result lif_sheets_advance(lif_sheets *field, lif_crew *crew, lif_effort *effort,
                              uint64_t generation, uint64_t *generations);

/* Whether no later generation would change anything. */
bool lif_sheets_at_rest(const lif_sheets *field);

uint64_t lif_sheets_population(const lif_sheets *field);

void lif_sheets_each_patch(const lif_sheets *field, lif_patch_visitor *visit, void *context);

#endif
