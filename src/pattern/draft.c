#include "pattern/draft.h"

enum {
    MOST_RECENT = 8192,

    /* Above a tile. With 4, clusters 344 cells apart were read 8% more slowly. */
    SHORTEST_STEM = 6,

    TILE_HEIGHT = LIF_TILE_LEVEL - LIF_LEAF_LEVEL
};

static bool set_recent_count(lif_draft *draft, size_t count)
{
    lif_recent_tile *recent = lif_allocate(draft->store.memory, count, sizeof *recent);
    if (!recent)
        return false;
    lif_release(draft->store.memory, draft->recent);
    draft->recent = recent;
    draft->recent_count = count;
    return true;
}

bool lif_draft_init(lif_draft *draft, lif_memory *memory)
{
    return lif_store_init(&draft->store, memory) && set_recent_count(draft, 8);
}

void lif_draft_free(lif_draft *draft)
{
    lif_release(draft->store.memory, draft->recent);
    lif_store_free(&draft->store);
}

/* ---- Growing --------------------------------------------------------------------------------- */

static uint64_t difference(lif_tile_place one, lif_tile_place other)
{
    return (one.column ^ other.column) | (one.row ^ other.row);
}

void lif_draft_take_in(lif_draft *draft, lif_tile_place place)
{
    if (!draft->first.row)
        draft->first = place;
    draft->spread |= difference(draft->first, place);
}

static bool make_room(lif_store *store, size_t branches)
{
    return LIF_RESERVE(store->memory, store->branches, store->branches.count + branches) &&
           LIF_RESERVE(store->memory, store->leaves, store->leaves.count + 1) &&
           lif_has_numbers_left(store);
}

static inline lif_node new_branch(lif_store *store)
{
    store->branches.items[store->branches.count] = (lif_branch){{0}, 0};
    return (lif_node)store->branches.count++;
}

static inline unsigned quadrant_toward(lif_tile_place place, unsigned height)
{
    return (unsigned)((place.column >> height & 1) | (place.row >> height & 1) << 1);
}

static inline lif_node *child_toward(lif_store *store, lif_node node, lif_tile_place place,
                                     unsigned height)
{
    return &store->branches.items[node].child[quadrant_toward(place, height)];
}

/* ---- Stems ----------------------------------------------------------------------------------- */

/* Puts a 0 above each of the low 32 bits. */
static uint64_t spaced(uint64_t bits)
{
    bits = (uint32_t)bits;
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

/* The way down to a tile, from the height `from` up to below `end`, as a stem has it. */
static uint64_t quadrants_toward(lif_tile_place place, unsigned from, unsigned end)
{
    return (spaced(place.column >> from) | spaced(place.row >> from) << 1) &
           lif_low_bits(2 * (end - from));
}

/* The lower stem leaves room for the tile's own branches. */
static lif_node hang(lif_store *store, lif_node tile, lif_tile_place place, unsigned height)
{
    unsigned lower = LIF_MIN(height, (unsigned)LIF_LONGEST_STEM - TILE_HEIGHT);
    lif_node top = lif_add_stem(store, quadrants_toward(place, 0, lower), lower, tile);
    return height > lower
               ? lif_add_stem(store, quadrants_toward(place, lower, height), height - lower, top)
               : top;
}

/* The quadrant of a branch's only child, or 4. */
static unsigned only_quadrant(const lif_branch *branch)
{
    unsigned used = lif_used_quadrants(branch->child);
    return lif_bit_count(used) == 1 ? lif_first_bit(used) : 4;
}

/* Only a tile that is at the end of the branches is folded, so that no gap is left. */
static void fold_last_tile(lif_draft *draft)
{
    lif_store *store = &draft->store;
    lif_node tile = draft->hung.tile;
    draft->hung.tile = LIF_EMPTY;
    if (tile + TILE_HEIGHT != store->branches.count)
        return;
    unsigned lower = only_quadrant(&store->branches.items[tile + 1]);
    unsigned upper = only_quadrant(&store->branches.items[tile]);
    if (lower == 4 || upper == 4 || store->branches.items[tile].child[upper] != tile + 1)
        return;
    lif_node *top = &store->branches.items[draft->hung.parent].child[draft->hung.quadrant];
    if (lif_stem_of(store, *top)->end != tile)
        top = &lif_stem_of(store, *top)->end;
    lif_stem *stem = lif_stem_of(store, *top);
    *stem = (lif_stem){stem->quadrants << 4 | upper << 2 | lower,
                       store->branches.items[tile + 1].child[lower], 0};
    *top += TILE_HEIGHT;
    *lif_recent_slot(draft, draft->hung.place, draft->hung.plane) = (lif_recent_tile){0};
    store->branches.count = tile;
}

/* Puts an ordinary branch in the place of the top of a stem. */
static lif_node unwind(lif_store *store, lif_node *top)
{
    lif_branch branch = *lif_branch_of(store, *top);
    store->branches.items[store->branches.count] = branch;
    return *top = (lif_node)store->branches.count++;
}

/* Gives a tile its two branches back. */
static void unfold(lif_store *store, lif_node *top)
{
    lif_stem *stem = lif_stem_of(store, *top);
    lif_node tile = new_branch(store);
    lif_node lower = new_branch(store);
    store->branches.items[tile].child[stem->quadrants >> 2 & 3] = lower;
    store->branches.items[lower].child[stem->quadrants & 3] = stem->end;
    *stem = (lif_stem){stem->quadrants >> 4, tile, 0};
    *top -= TILE_HEIGHT;
}

/* The tile that a stem of this height leads to, if that is the one at `place`. */
static lif_node tile_on_stem(lif_store *store, lif_node *top, lif_tile_place place, unsigned height)
{
    while (height) {
        lif_stem *stem = lif_stem_of(store, *top);
        unsigned folded = stem->end & LIF_LEAF_FLAG ? TILE_HEIGHT : 0;
        unsigned length = *top % LIF_LONGEST_STEM + 1 - folded;
        if ((stem->quadrants >> 2 * folded & lif_low_bits(2 * length)) !=
            quadrants_toward(place, height - length, height))
            return LIF_EMPTY;
        if (folded)
            unfold(store, top);
        height -= length;
        top = &stem->end;
    }
    return *top;
}

/* ---- Finding tiles --------------------------------------------------------------------------- */

static lif_node hang_new_tile(lif_draft *draft, lif_node parent, lif_tile_place place,
                              unsigned plane, unsigned height)
{
    lif_store *store = &draft->store;
    lif_node tile = new_branch(store);
    *child_toward(store, parent, place, height) = hang(store, tile, place, height);
    draft->hung = (lif_hung_tile){place, plane, tile, parent, quadrant_toward(place, height)};
    return store->memory->failed ? LIF_EMPTY : tile;
}

/* Goes down from the lowest branch that also holds the tile before. LIF_EMPTY on failure. */
static lif_node find_tile(lif_draft *draft, lif_tile_place place, unsigned plane)
{
    lif_store *store = &draft->store;
    lif_tile_path *way = &draft->paths[plane];
    if (store->memory->failed || !make_room(store, LIF_ROOT_HEIGHT + 1 + TILE_HEIGHT))
        return LIF_EMPTY;
    if (draft->hung.tile)
        fold_last_tile(draft);
    lif_draft_take_in(draft, place);
    if (!way->place.row)
        way->nodes[way->lowest = LIF_ROOT_HEIGHT] = new_branch(store);
    unsigned height = LIF_MAX(lif_bit_length(difference(way->place, place)), way->lowest);
    height = LIF_MIN(height, (unsigned)LIF_ROOT_HEIGHT);
    way->place = place;
    lif_node node = way->nodes[height];
    for (; height; way->nodes[--height] = node) {
        lif_node *child = child_toward(store, node, place, height - 1);
        way->lowest = height;
        if (!*child && height > SHORTEST_STEM && lif_has_stems_left(store))
            return hang_new_tile(draft, node, place, plane, height - 1);
        node = *child ? *child : (*child = new_branch(store));
        if (!lif_is_stem(node))
            continue;
        if (height > 1 && (node = tile_on_stem(store, child, place, height - 1)) != LIF_EMPTY)
            return node;
        node = unwind(store, child);
    }
    way->lowest = 0;
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_node *child = &store->branches.items[node].child[quadrant];
        if (lif_is_stem(*child))
            unwind(store, child);
    }
    return node;
}

lif_node lif_remember_tile(lif_draft *draft, lif_tile_place place, unsigned plane)
{
    if (++draft->misses > 2 * draft->recent_count && draft->recent_count < MOST_RECENT)
        set_recent_count(draft, 4 * draft->recent_count);
    lif_node node = find_tile(draft, place, plane);
    *lif_recent_slot(draft, place, plane) =
        (lif_recent_tile){place.column * LIF_PLANES + plane, place.row, node};
    return node;
}

lif_node lif_new_leaf(lif_store *store, lif_node tile, unsigned column, int64_t y)
{
    if (!tile || !make_room(store, 1))
        return LIF_EMPTY;
    lif_branch *branches = store->branches.items;
    lif_node *parent = &branches[tile].child[lif_quadrant_of_leaf(column, y, 1)];
    if (!*parent)
        *parent = new_branch(store);
    store->leaves.items[store->leaves.count] = (lif_leaf){{0}};
    return branches[*parent].child[lif_quadrant_of_leaf(column, y, 0)] =
               (lif_node)store->leaves.count++ | LIF_LEAF_FLAG;
}

/* ---- Finishing ------------------------------------------------------------------------------- */

/* Counts whatever has not been counted below a node. */
static uint32_t count_node(lif_store *store, lif_node node)
{
    uint32_t population = lif_population_of(store, node);
    if (population || !node || node & LIF_LEAF_FLAG)
        return population;
    if (lif_is_stem(node))
        return lif_stem_of(store, node)->population =
                   count_node(store, lif_stem_of(store, node)->end);
    lif_branch *branch = &store->branches.items[node];
    uint64_t sum = 0;
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        sum += count_node(store, branch->child[quadrant]);
    return branch->population = (uint32_t)LIF_MIN(sum, LIF_POPULATION_CAP);
}

/* The same for a branch whose children are leaves or later branches, which have been counted. Masks
 * choose here, since no one could guess which are leaves or empty. Returns false for any other. */
static inline bool count_quickly(lif_branch *branches, const uint16_t *in_leaf, lif_node node)
{
    const lif_node *children = branches[node].child;
    bool is_usual = true;
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        is_usual &= !lif_is_stem(children[quadrant]) & (children[quadrant] - 1 >= node);
    if (!is_usual)
        return false;
    uint64_t sum = 0;
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_node child = children[quadrant];
        lif_node is_leaf = -(child >> 31);
        sum += branches[child & ~is_leaf].population + in_leaf[child & is_leaf & LIF_INDEX_MASK];
    }
    branches[node].population = (uint32_t)LIF_MIN(sum, LIF_POPULATION_CAP);
    return true;
}

/* Goes backward, since a branch is older than its children unless it was once part of a stem. */
static void count_cells(lif_store *store)
{
    uint16_t *in_leaf = lif_resize(store->memory, NULL, store->leaves.count, sizeof *in_leaf);
    if (!in_leaf)
        return;
    for (size_t i = 0; i < store->leaves.count; i++)
        in_leaf[i] = (uint16_t)lif_count_bits_of(&store->leaves.items[i]);
    for (size_t node = store->branches.count; --node;)
        if (!count_quickly(store->branches.items, in_leaf, (lif_node)node))
            count_node(store, (lif_node)node);
    lif_release(store->memory, in_leaf);
}

/* One square with states, from a square of the same level for each bit plane. */
static lif_node stack_planes(lif_store *store, const lif_node planes[LIF_PLANES], unsigned level)
{
    if (!lif_has_upper_planes(planes))
        return planes[0];
    if (level == LIF_LEAF_LEVEL)
        return lif_add_layered(store, planes);
    lif_node parts[4][LIF_PLANES] = {{LIF_EMPTY}};
    for (unsigned plane = 0; plane < LIF_PLANES; plane++) {
        if (!planes[plane])
            continue;
        const lif_branch *branch = lif_branch_of(store, planes[plane]);
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            parts[quadrant][plane] = branch->child[quadrant];
    }
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        child[quadrant] = stack_planes(store, parts[quadrant], level - 1);
    return lif_put_branch(store, child, false);
}

static lif_i128 corner_of(uint64_t tile, unsigned height)
{
    return ((lif_i128)(tile & ~lif_low_bits(height)) - LIF_ORIGIN_TILE) * LIF_WORD_CELLS;
}

/* The smallest node that holds every tile is on the path to each of them. */
lif_tree lif_draft_finish(lif_draft *draft)
{
    lif_store *store = &draft->store;
    if (!draft->first.row || store->memory->failed)
        return LIF_EMPTY_TREE;
    unsigned height = lif_bit_length(draft->spread);
    lif_node roots[LIF_PLANES];
    lif_release(store->memory, draft->recent);
    draft->recent = NULL;
    count_cells(store);
    if (store->memory->failed)
        return LIF_EMPTY_TREE;
    for (unsigned plane = 0; plane < LIF_PLANES; plane++) {
        lif_node node = draft->paths[plane].nodes[LIF_ROOT_HEIGHT];
        for (unsigned above = LIF_ROOT_HEIGHT; node && above > height; above--)
            node = lif_branch_of(store, node)->child[quadrant_toward(draft->first, above - 1)];
        roots[plane] = node;
    }
    return (lif_tree){stack_planes(store, roots, LIF_TILE_LEVEL + height), LIF_TILE_LEVEL + height,
                      corner_of(draft->first.column, height), corner_of(draft->first.row, height)};
}
