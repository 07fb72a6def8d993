/* Cells go into loose leaves, which are found through tiles of 4 x 4 leaves. At the end the leaves
 * enter the store, each tile becomes a node, and the tiles are sorted into a tree. */
#include "pattern/builder.h"

enum {
    TILE_LEVEL = 6,
    TILE_SIDE = 64,
    LONG_RUN = 1024 /* from here on, shared nodes are cheaper than a leaf for every 16 cells */
};

/* In tiles. Each bit plane has tiles of its own, so `x_and_plane` is 8 * x + plane. */
typedef struct {
    int64_t x_and_plane, y;
} tile_key;

typedef struct {
    tile_key key;
    uint32_t leaves[4][4]; /* by row and column; 0 until it has a cell */
} tile;

typedef struct {
    int64_t x, y;
    uint64_t length;
    unsigned state;
} long_run;

struct lif_builder {
    lif_store *store;
    LIF_ARRAY(lif_leaf) leaves;
    LIF_ARRAY(tile) tiles;
    LIF_ARRAY(long_run) long_runs;
    lif_index tile_index;
    tile *recent; /* at first the unused tile 0, whose key matches nothing */
};

lif_builder *lif_builder_new(lif_store *store)
{
    lif_builder *builder = lif_allocate(store->memory, 1, sizeof *builder);
    if (!builder)
        return NULL;
    builder->store = store;
    if (!LIF_PUSH(store->memory, builder->leaves, (lif_leaf){{0}}) ||
        !LIF_PUSH(store->memory, builder->tiles, (tile){.key = {INT64_MAX, INT64_MAX}})) {
        lif_builder_free(builder);
        return NULL;
    }
    builder->recent = builder->tiles.items;
    return builder;
}

void lif_builder_free(lif_builder *builder)
{
    if (!builder)
        return;
    lif_memory *memory = builder->store->memory;
    lif_index_free(memory, &builder->tile_index);
    lif_release(memory, builder->leaves.items);
    lif_release(memory, builder->tiles.items);
    lif_release(memory, builder->long_runs.items);
    lif_release(memory, builder);
}

/* ---- Gathering ------------------------------------------------------------------------------- */

static tile *look_up_tile(lif_builder *builder, tile_key key)
{
    lif_memory *memory = builder->store->memory;
    bool has_room = LIF_RESERVE(memory, builder->tiles, builder->tiles.count + 1);
    builder->recent = builder->tiles.items;
    lif_indexed tiles = LIF_INDEXED(builder->tiles, sizeof key);
    if (!has_room || !lif_index_reserve(memory, &builder->tile_index, tiles))
        return NULL;
    uint32_t number = lif_index_intern(&builder->tile_index, tiles, &key);
    if (number == builder->tiles.count)
        builder->tiles.items[builder->tiles.count++] = (tile){.key = key};
    builder->recent += number;
    return builder->recent;
}

/* The four leaves that hold row y of the tile in a given column of tiles, or NULL on failure. */
static inline uint32_t *leaves_at(lif_builder *builder, int64_t column, int64_t y, unsigned plane)
{
    tile_key key = {column * LIF_PLANES + plane, y >> TILE_LEVEL};
    tile *found = builder->recent;
    if ((found->key.x_and_plane ^ key.x_and_plane) | (found->key.y ^ key.y))
        found = look_up_tile(builder, key);
    return found ? found->leaves[y >> LIF_LEAF_LEVEL & 3] : NULL;
}

/* Most calls find their leaf, or have no bits for it, and need no branch to tell which. */
static inline void add_to_leaf(lif_builder *builder, uint32_t *leaf, int64_t y, uint16_t bits)
{
    if (__builtin_expect((*leaf == 0) & (bits != 0), 0)) {
        if (!LIF_PUSH(builder->store->memory, builder->leaves, (lif_leaf){{0}}))
            return;
        *leaf = (uint32_t)builder->leaves.count - 1;
    }
    builder->leaves.items[*leaf].rows[y & (LIF_LEAF_SIDE - 1)] |= bits;
}

static inline void add_word(lif_builder *builder, int64_t column, int64_t y, unsigned plane,
                            uint64_t word)
{
    uint32_t *leaves = word ? leaves_at(builder, column, y, plane) : NULL;
    if (!leaves)
        return;
    for (unsigned i = 0; i < 4; i++)
        add_to_leaf(builder, &leaves[i], y, (uint16_t)(word >> LIF_LEAF_SIDE * i));
}

void lif_build_row(lif_builder *builder, int64_t x, int64_t y, const uint64_t *words, size_t count,
                   unsigned plane)
{
    int64_t column = x >> TILE_LEVEL;
    unsigned shift = (unsigned)x % TILE_SIDE;
    uint64_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        add_word(builder, column++, y, plane, words[i] << shift | carry);
        carry = words[i] >> 1 >> (TILE_SIDE - 1 - shift);
    }
    add_word(builder, column, y, plane, carry);
}

void lif_build_run(lif_builder *builder, int64_t x, int64_t y, uint64_t length, unsigned state)
{
    if (length >= LONG_RUN) {
        (void)LIF_PUSH(builder->store->memory, builder->long_runs, (long_run){x, y, length, state});
        return;
    }
    int64_t column = x >> TILE_LEVEL;
    unsigned shift = (unsigned)x % TILE_SIDE;
    for (unsigned left = (unsigned)length; left; shift = 0, column++) {
        unsigned taken = LIF_MIN(left, TILE_SIDE - shift);
        for (unsigned bits = state; bits; bits &= bits - 1)
            add_word(builder, column, y, lif_first_bit(bits), lif_low_bits(taken) << shift);
        left -= taken;
    }
}

void lif_build_point(lif_builder *builder, int64_t x, int64_t y)
{
    uint32_t *leaves = leaves_at(builder, x >> TILE_LEVEL, y, 0);
    if (leaves)
        add_to_leaf(builder, &leaves[x >> LIF_LEAF_LEVEL & 3], y,
                    (uint16_t)(1U << (x & (LIF_LEAF_SIDE - 1))));
}

/* ---- From tiles to a tree -------------------------------------------------------------------- */

/* A tile that has become a node. Its place counts in tiles from the corner of the tree. */
typedef struct {
    uint64_t place[2];
    lif_node node;
    unsigned plane;
} placed_tile;

static lif_node tile_node(lif_store *store, const tile *source, const lif_node *leaf_nodes)
{
    lif_node quarters[4];
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        lif_node leaves[4];
        for (unsigned i = 0; i < 4; i++)
            leaves[i] = leaf_nodes[source->leaves[(quarter & 2) + i / 2][quarter % 2 * 2 + i % 2]];
        quarters[quarter] = lif_make_branch(store, leaves);
    }
    return lif_make_branch(store, quarters);
}

/* One square with states, from a square of the same level for each bit plane. */
static lif_node stack_planes(lif_store *store, const lif_node planes[LIF_PLANES], unsigned level)
{
    if (level == LIF_LEAF_LEVEL)
        return lif_make_layered(store, planes);
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_node parts[LIF_PLANES];
        for (unsigned plane = 0; plane < LIF_PLANES; plane++)
            parts[plane] = lif_branch_of(store, planes[plane])->child[quadrant];
        child[quadrant] = stack_planes(store, parts, level - 1);
    }
    return lif_make_branch(store, child);
}

/* Moves the tiles that lack one bit of their place to the front, and counts them. It swaps every
 * time, because a branch here could not be predicted. */
static size_t partition(placed_tile *tiles, size_t count, unsigned axis, unsigned bit)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        placed_tile moved = tiles[i];
        tiles[i] = tiles[front];
        tiles[front] = moved;
        front += ~moved.place[axis] >> bit & 1;
    }
    return front;
}

/* The square of a given level whose only tile is this one. */
static lif_node surround(lif_store *store, const placed_tile *lone, unsigned level)
{
    lif_node node = lone->node;
    for (unsigned bit = 0; bit < level - TILE_LEVEL; bit++) {
        lif_node child[4] = {0};
        child[(lone->place[0] >> bit & 1) | (lone->place[1] >> bit & 1) << 1] = node;
        node = lif_make_branch(store, child);
    }
    return node;
}

static lif_node assemble(lif_store *store, placed_tile *tiles, size_t count, unsigned level)
{
    if (!count)
        return LIF_EMPTY;
    if (count == 1 && tiles->plane == 0)
        return surround(store, tiles, level);
    if (level == TILE_LEVEL) {
        lif_node planes[LIF_PLANES] = {0};
        for (size_t i = 0; i < count; i++)
            planes[tiles[i].plane] = tiles[i].node;
        return stack_planes(store, planes, level);
    }
    unsigned bit = level - 1 - TILE_LEVEL;
    size_t south = partition(tiles, count, 1, bit);
    size_t starts[5] = {0, partition(tiles, south, 0, bit), south,
                        south + partition(tiles + south, count - south, 0, bit), count};
    lif_node child[4];
    for (unsigned i = 0; i < 4; i++)
        child[i] = assemble(store, tiles + starts[i], starts[i + 1] - starts[i], level - 1);
    return lif_make_branch(store, child);
}

/* An empty tree large enough for everything gathered. */
static lif_tree frame(const lif_builder *builder)
{
    lif_box box = LIF_NO_BOX;
    for (size_t i = 1; i < builder->tiles.count; i++)
        lif_widen(&box, builder->tiles.items[i].key.x_and_plane >> 3,
                  builder->tiles.items[i].key.y);
    for (size_t i = 0; i < builder->long_runs.count; i++) {
        long_run run = builder->long_runs.items[i];
        lif_widen(&box, run.x >> TILE_LEVEL, run.y >> TILE_LEVEL);
        lif_widen(&box, (int64_t)((uint64_t)run.x + run.length - 1) >> TILE_LEVEL,
                  run.y >> TILE_LEVEL);
    }
    if (box.left > box.right)
        return LIF_EMPTY_TREE;
    uint64_t extent = (uint64_t)LIF_MAX(box.right - box.left, box.bottom - box.top);
    return (lif_tree){LIF_EMPTY, TILE_LEVEL + lif_bit_length(extent),
                      (lif_i128)box.left * TILE_SIDE, (lif_i128)box.top * TILE_SIDE};
}

static lif_node plant_tiles(lif_builder *builder, lif_tree tree)
{
    lif_store *store = builder->store;
    size_t count = builder->tiles.count - 1;
    size_t leaf_count = builder->leaves.count;
    lif_index_free(store->memory, &builder->tile_index);
    lif_node *leaf_nodes = lif_resize(store->memory, NULL, leaf_count, sizeof *leaf_nodes);
    if (!leaf_nodes)
        return LIF_EMPTY;
    lif_store_adopt(store, builder->leaves.items, leaf_count, builder->leaves.capacity, leaf_nodes);
    builder->leaves.items = NULL;
    lif_store_expect(store, 0, LIF_MIN(leaf_count / 2 + 4 * count, 6 * count) + TILE_SIDE);

    /* A placed tile is smaller than a tile, so each overwrites only tiles that are done. */
    placed_tile *placed = (placed_tile *)builder->tiles.items;
    int64_t left = (int64_t)(tree.left / TILE_SIDE);
    int64_t top = (int64_t)(tree.top / TILE_SIDE);
    for (size_t i = 0; i < count; i++) {
        const tile *source = &builder->tiles.items[i + 1];
        placed_tile done = {
            {(uint64_t)((source->key.x_and_plane >> 3) - left), (uint64_t)(source->key.y - top)},
            tile_node(store, source, leaf_nodes),
            (unsigned)source->key.x_and_plane % LIF_PLANES};
        memcpy(&placed[i], &done, sizeof done);
    }
    lif_release(store->memory, leaf_nodes);
    return assemble(store, placed, count, tree.level);
}

lif_tree lif_builder_finish(lif_builder *builder)
{
    lif_store *store = builder->store;
    lif_tree tree = frame(builder);
    if (!store->memory->failed)
        tree.root = plant_tiles(builder, tree);
    for (size_t i = 0; i < builder->long_runs.count && !store->memory->failed; i++) {
        long_run run = builder->long_runs.items[i];
        tree = lif_tree_paint(store, tree, (lif_point){run.x, run.y}, run.length, run.state);
    }
    lif_builder_free(builder);
    return tree;
}
