#include "pattern/draft.h"

enum {
    MOST_RECENT = 8192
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

static inline lif_node *child_toward(lif_store *store, lif_node node, lif_tile_place place,
                                     unsigned height)
{
    return &store->branches.items[node]
                .child[(place.column >> height & 1) | (place.row >> height & 1) << 1];
}

/* Goes down from the lowest node that also holds the tile before. LIF_EMPTY on failure. */
static lif_node find_tile(lif_draft *draft, lif_tile_place place, unsigned plane)
{
    lif_store *store = &draft->store;
    lif_tile_path *way = &draft->paths[plane];
    if (!make_room(store, LIF_ROOT_HEIGHT + 1))
        return LIF_EMPTY;
    lif_draft_take_in(draft, place);
    unsigned height =
        way->place.row ? lif_bit_length(difference(way->place, place)) : LIF_ROOT_HEIGHT;
    lif_node node = way->place.row ? way->nodes[height] : new_branch(store);
    way->nodes[height] = node;
    way->place = place;
    for (lif_node child; height && (child = *child_toward(store, node, place, height - 1)) != 0;)
        way->nodes[--height] = node = child;
    while (height--) {
        lif_node *child = child_toward(store, node, place, height);
        way->nodes[height] = node = *child = new_branch(store);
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

/* Masks choose here and below, since no one could guess which children are leaves or empty. */
static lif_node turned_round(lif_node count, lif_node node)
{
    lif_node is_branch = -(lif_node)(node - 1 < LIF_INDEX_MASK);
    return node + ((count - 2 * node) & is_branch);
}

/* Also counts the populations. */
static void turn_round(lif_store *store)
{
    uint32_t *in_leaf = lif_resize(store->memory, NULL, store->leaves.count, sizeof *in_leaf);
    if (!in_leaf)
        return;
    for (size_t i = 0; i < store->leaves.count; i++)
        in_leaf[i] = lif_count_bits_of(&store->leaves.items[i]);
    lif_branch *branches = store->branches.items;
    lif_node count = (lif_node)store->branches.count;
    for (lif_node node = 1; node < count; node++) {
        /* Until the middle, the node that belongs here changes places with the one that is here. */
        lif_branch branch = branches[LIF_MAX(node, count - node)];
        branches[LIF_MAX(node, count - node)] = branches[node];
        uint64_t population = 0;
        for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
            lif_node child = turned_round(count, branch.child[quadrant]);
            lif_node is_leaf = -(child >> 31);
            population +=
                branches[child & ~is_leaf].population + in_leaf[child & is_leaf & LIF_INDEX_MASK];
            branches[node].child[quadrant] = child;
        }
        branches[node].population = (uint32_t)LIF_MIN(population, LIF_POPULATION_CAP);
    }
    lif_release(store->memory, in_leaf);
}

/* One square with states, from a square of the same level for each bit plane. */
static lif_node stack_planes(lif_store *store, const lif_node planes[LIF_PLANES], unsigned level)
{
    if (!lif_has_upper_planes(planes))
        return planes[0];
    if (level == LIF_LEAF_LEVEL)
        return lif_add_layered(store, planes);
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_node parts[LIF_PLANES];
        for (unsigned plane = 0; plane < LIF_PLANES; plane++)
            parts[plane] = lif_branch_of(store, planes[plane])->child[quadrant];
        child[quadrant] = stack_planes(store, parts, level - 1);
    }
    return lif_add_branch(store, child);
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
    for (unsigned plane = 0; plane < LIF_PLANES; plane++)
        roots[plane] =
            turned_round((lif_node)store->branches.count, draft->paths[plane].nodes[height]);
    turn_round(store);
    if (store->memory->failed)
        return LIF_EMPTY_TREE;
    return (lif_tree){stack_planes(store, roots, LIF_TILE_LEVEL + height), LIF_TILE_LEVEL + height,
                      corner_of(draft->first.column, height), corner_of(draft->first.row, height)};
}
