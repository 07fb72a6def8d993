/* Cells go straight into the nodes of a draft, which change as more cells come. Nothing is hashed:
 * most of a flat file's squares are distinct, and looking each one up cost more than reading it.
 *
 * Each bit plane has a tree of its own, whose root covers every coordinate. A node is made before
 * its children, so turning the list of nodes round at the end puts them in the store's order. */
#include "pattern/builder.h"

enum {
    TILE_LEVEL = 6, /* a tile is the node that is one word wide */
    TILE_SIDE = 64,
    ROOT_HEIGHT = 59, /* levels above the tiles */
    FULL_LEVEL = 64,
    MOST_RECENT = 8192,
    LONG_RUN = 1024 /* from here on, shared nodes are cheaper than a leaf for every 16 cells */
};

/* Tiles are numbered from here. With bits that alternate, the origin is never near the edge of a
 * large node, so a pattern around it has a small root. */
#define ORIGIN_TILE 0x0555555555555555

typedef struct {
    uint64_t column, row;
} tile_place;

/* The nodes that lead to the tile that was last looked for, by their height above it. */
typedef struct {
    tile_place place;
    lif_node nodes[ROOT_HEIGHT + 1];
} path;

typedef struct {
    uint64_t column_and_plane, row;
    lif_node node;
} recent_tile;

typedef struct {
    int64_t x, y;
    uint64_t length;
    unsigned state;
} long_run;

struct lif_builder {
    lif_store *store;
    lif_store draft;
    path paths[LIF_PLANES];
    LIF_ARRAY(long_run) long_runs;

    tile_place first;
    uint64_t spread; /* the bits in which any tile's place differs from the first's */

    /* Each row of a file comes back to the tiles of the row before. */
    recent_tile *recent;
    size_t recent_count, misses;
};

static bool set_recent_count(lif_builder *builder, size_t count)
{
    recent_tile *recent = lif_allocate(builder->store->memory, count, sizeof *recent);
    if (!recent)
        return false;
    lif_release(builder->store->memory, builder->recent);
    builder->recent = recent;
    builder->recent_count = count;
    return true;
}

lif_builder *lif_builder_new(lif_store *store)
{
    lif_builder *builder = lif_allocate(store->memory, 1, sizeof *builder);
    if (!builder)
        return NULL;
    builder->store = store;
    if (lif_store_init(&builder->draft, store->memory) && set_recent_count(builder, 8))
        return builder;
    lif_builder_free(builder);
    return NULL;
}

void lif_builder_free(lif_builder *builder)
{
    if (!builder)
        return;
    lif_memory *memory = builder->store->memory;
    lif_store_free(&builder->draft);
    lif_release(memory, builder->long_runs.items);
    lif_release(memory, builder->recent);
    lif_release(memory, builder);
}

/* ---- Finding tiles --------------------------------------------------------------------------- */

static inline tile_place place_of(int64_t x, int64_t y)
{
    return (tile_place){(uint64_t)((x >> TILE_LEVEL) + ORIGIN_TILE),
                        (uint64_t)((y >> TILE_LEVEL) + ORIGIN_TILE)};
}

static uint64_t difference(tile_place one, tile_place other)
{
    return (one.column ^ other.column) | (one.row ^ other.row);
}

static void take_in(lif_builder *builder, tile_place place)
{
    if (!builder->first.row)
        builder->first = place;
    builder->spread |= difference(builder->first, place);
}

static bool make_room(lif_store *draft, size_t branches)
{
    return LIF_RESERVE(draft->memory, draft->branches, draft->branches.count + branches) &&
           LIF_RESERVE(draft->memory, draft->leaves, draft->leaves.count + 1) &&
           lif_has_numbers_left(draft);
}

static inline lif_node new_branch(lif_store *draft)
{
    draft->branches.items[draft->branches.count] = (lif_branch){{0}, 0};
    return (lif_node)draft->branches.count++;
}

static inline lif_node *child_toward(lif_store *draft, lif_node node, tile_place place,
                                     unsigned height)
{
    return &draft->branches.items[node]
                .child[(place.column >> height & 1) | (place.row >> height & 1) << 1];
}

/* Goes down from the lowest node that also holds the tile before. LIF_EMPTY on failure. */
static lif_node find_tile(lif_builder *builder, tile_place place, unsigned plane)
{
    lif_store *draft = &builder->draft;
    path *way = &builder->paths[plane];
    if (!make_room(draft, ROOT_HEIGHT + 1))
        return LIF_EMPTY;
    take_in(builder, place);
    unsigned height = way->place.row ? lif_bit_length(difference(way->place, place)) : ROOT_HEIGHT;
    lif_node node = way->place.row ? way->nodes[height] : new_branch(draft);
    way->nodes[height] = node;
    way->place = place;
    for (lif_node child; height && (child = *child_toward(draft, node, place, height - 1)) != 0;)
        way->nodes[--height] = node = child;
    while (height--) {
        lif_node *child = child_toward(draft, node, place, height);
        way->nodes[height] = node = *child = new_branch(draft);
    }
    return node;
}

static inline recent_tile *recent_slot(const lif_builder *builder, tile_place place, unsigned plane)
{
    return &builder->recent[(place.column + 181 * place.row + 1021 * (uint64_t)plane) &
                            (builder->recent_count - 1)];
}

static lif_node remember_tile(lif_builder *builder, tile_place place, unsigned plane)
{
    if (++builder->misses > 2 * builder->recent_count && builder->recent_count < MOST_RECENT)
        set_recent_count(builder, 4 * builder->recent_count);
    lif_node node = find_tile(builder, place, plane);
    *recent_slot(builder, place, plane) =
        (recent_tile){place.column * LIF_PLANES + plane, place.row, node};
    return node;
}

static inline lif_node tile_at(lif_builder *builder, tile_place place, unsigned plane)
{
    const recent_tile *recent = recent_slot(builder, place, plane);
    if ((recent->column_and_plane ^ (place.column * LIF_PLANES + plane)) |
        (recent->row ^ place.row))
        return remember_tile(builder, place, plane);
    return recent->node;
}

/* ---- Gathering ------------------------------------------------------------------------------- */

/* A leaf's column and row within its tile give one quadrant with their high bits, and then one with
 * their low bits. */
static inline unsigned quadrant_of(unsigned column, int64_t y, unsigned bit)
{
    return (column >> bit & 1) | ((unsigned)y >> (LIF_LEAF_LEVEL + bit) & 1) << 1;
}

/* LIF_EMPTY on failure. */
static lif_node new_leaf(lif_store *draft, lif_node tile, unsigned column, int64_t y)
{
    if (!tile || !make_room(draft, 1))
        return LIF_EMPTY;
    lif_branch *branches = draft->branches.items;
    lif_node *parent = &branches[tile].child[quadrant_of(column, y, 1)];
    if (!*parent)
        *parent = new_branch(draft);
    draft->leaves.items[draft->leaves.count] = (lif_leaf){{0}};
    return branches[*parent].child[quadrant_of(column, y, 0)] =
               (lif_node)draft->leaves.count++ | LIF_LEAF_FLAG;
}

static inline void add_to_leaf(lif_store *draft, lif_node tile, unsigned column, int64_t y,
                               uint16_t bits)
{
    const lif_branch *branches = draft->branches.items;
    lif_node parent = branches[tile].child[quadrant_of(column, y, 1)];
    lif_node leaf = branches[parent].child[quadrant_of(column, y, 0)];
    if (__builtin_expect(!leaf, 0))
        leaf = new_leaf(draft, tile, column, y);
    if (leaf)
        draft->leaves.items[leaf & LIF_INDEX_MASK].rows[y & (LIF_LEAF_SIDE - 1)] |= bits;
}

static inline void add_word(lif_builder *builder, tile_place place, int64_t y, unsigned plane,
                            uint64_t word)
{
    if (!word)
        return;
    lif_node tile = tile_at(builder, place, plane);
    do {
        unsigned column = lif_first_bit(word) / LIF_LEAF_SIDE;
        add_to_leaf(&builder->draft, tile, column, y, (uint16_t)(word >> column * LIF_LEAF_SIDE));
        word &= ~(uint64_t)UINT16_MAX << column * LIF_LEAF_SIDE;
    } while (word);
}

void lif_build_row(lif_builder *builder, int64_t x, int64_t y, const uint64_t *words, size_t count,
                   unsigned plane)
{
    tile_place place = place_of(x, y);
    unsigned shift = (unsigned)x % TILE_SIDE;
    uint64_t carry = 0;
    for (size_t i = 0; i < count || carry; i++, place.column++) {
        uint64_t word = i < count ? words[i] : 0;
        add_word(builder, place, y, plane, word << shift | carry);
        carry = word >> 1 >> (TILE_SIDE - 1 - shift);
    }
}

void lif_build_word(lif_builder *builder, int64_t x, int64_t y, uint64_t word, unsigned plane)
{
    tile_place place = place_of(x, y);
    unsigned shift = (unsigned)x % TILE_SIDE;
    add_word(builder, place, y, plane, word << shift);
    place.column++;
    add_word(builder, place, y, plane, word >> 1 >> (TILE_SIDE - 1 - shift));
}

void lif_build_run(lif_builder *builder, int64_t x, int64_t y, uint64_t length, unsigned state)
{
    tile_place place = place_of(x, y);
    if (length >= LONG_RUN) {
        take_in(builder, place);
        take_in(builder, place_of((int64_t)((uint64_t)x + length - 1), y));
        (void)LIF_PUSH(builder->store->memory, builder->long_runs, (long_run){x, y, length, state});
        return;
    }
    unsigned shift = (unsigned)x % TILE_SIDE;
    for (unsigned left = (unsigned)length; left; shift = 0, place.column++) {
        unsigned taken = LIF_MIN(left, TILE_SIDE - shift);
        for (unsigned bits = state; bits; bits &= bits - 1)
            add_word(builder, place, y, lif_first_bit(bits), lif_low_bits(taken) << shift);
        left -= taken;
    }
}

static inline void add_point(lif_builder *builder, int64_t x, int64_t y)
{
    add_to_leaf(&builder->draft, tile_at(builder, place_of(x, y), 0),
                (unsigned)x >> LIF_LEAF_LEVEL & 3, y, (uint16_t)(1U << (x & (LIF_LEAF_SIDE - 1))));
}

void lif_build_point(lif_builder *builder, int64_t x, int64_t y)
{
    add_point(builder, x, y);
}

void lif_build_points(lif_builder *builder, lif_point origin, const int32_t *pairs, size_t count)
{
    for (const int32_t *pair = pairs; pair < pairs + 2 * count; pair += 2)
        add_point(builder, origin.x + pair[0], origin.y + pair[1]);
}

/* ---- Finishing ------------------------------------------------------------------------------- */

/* Masks choose here and below, since no one could guess which children are leaves or empty. */
static lif_node turned_round(lif_node count, lif_node node)
{
    lif_node is_branch = -(lif_node)(node - 1 < LIF_INDEX_MASK);
    return node + ((count - 2 * node) & is_branch);
}

/* Also counts the populations. */
static void turn_round(lif_store *draft)
{
    uint32_t *in_leaf = lif_resize(draft->memory, NULL, draft->leaves.count, sizeof *in_leaf);
    if (!in_leaf)
        return;
    for (size_t i = 0; i < draft->leaves.count; i++)
        in_leaf[i] = lif_count_bits_of(&draft->leaves.items[i]);
    lif_branch *branches = draft->branches.items;
    lif_node count = (lif_node)draft->branches.count;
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
    lif_release(draft->memory, in_leaf);
}

/* One square with states, from a square of the same level for each bit plane. */
static lif_node stack_planes(lif_store *draft, const lif_node planes[LIF_PLANES], unsigned level)
{
    lif_node upper = LIF_EMPTY;
    for (unsigned plane = 1; plane < LIF_PLANES; plane++)
        upper |= planes[plane];
    if (!upper)
        return planes[0];
    if (level == LIF_LEAF_LEVEL)
        return lif_make_layered(draft, planes);
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_node parts[LIF_PLANES];
        for (unsigned plane = 0; plane < LIF_PLANES; plane++)
            parts[plane] = lif_branch_of(draft, planes[plane])->child[quadrant];
        child[quadrant] = stack_planes(draft, parts, level - 1);
    }
    return lif_add_branch(draft, child);
}

static lif_i128 corner_of(uint64_t tile, unsigned height)
{
    return ((lif_i128)(tile & ~lif_low_bits(height)) - ORIGIN_TILE) * TILE_SIDE;
}

/* The smallest node that holds every tile is on the path to each of them. */
static lif_tree finish_draft(lif_builder *builder)
{
    lif_store *draft = &builder->draft;
    unsigned height = lif_bit_length(builder->spread);
    lif_node roots[LIF_PLANES];
    for (unsigned plane = 0; plane < LIF_PLANES; plane++)
        roots[plane] =
            turned_round((lif_node)draft->branches.count, builder->paths[plane].nodes[height]);
    turn_round(draft);
    if (draft->memory->failed)
        return LIF_EMPTY_TREE;
    lif_tree tree = {stack_planes(draft, roots, TILE_LEVEL + height), TILE_LEVEL + height,
                     corner_of(builder->first.column, height),
                     corner_of(builder->first.row, height)};
    for (size_t i = 0; i < builder->long_runs.count && !draft->memory->failed; i++) {
        long_run run = builder->long_runs.items[i];
        tree = lif_tree_paint(draft, tree, (lif_point){run.x, run.y}, run.length, run.state);
    }
    if (tree.level > FULL_LEVEL)
        tree = lif_tree_window(draft, draft, tree,
                               (lif_tree){LIF_EMPTY, FULL_LEVEL, INT64_MIN, INT64_MIN});
    return tree;
}

lif_tree lif_builder_finish(lif_builder *builder)
{
    lif_store *store = builder->store;
    lif_tree tree = LIF_EMPTY_TREE;
    if (builder->first.row && !store->memory->failed)
        tree = finish_draft(builder);
    if (tree.root && store->leaves.count == 1) {
        lif_store unused = *store;
        *store = builder->draft;
        builder->draft = unused;
    } else if (tree.root) {
        tree = lif_tree_copy(store, &builder->draft, tree);
    }
    lif_builder_free(builder);
    return tree;
}
