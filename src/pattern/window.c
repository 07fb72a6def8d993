/* Moves cells onto another grid of squares, in time that follows their nodes. */
#include "pattern/tree.h"

#include "base/map.h"

/* Cuts a square out of a block of 2 x 2 nodes of its own size. The cut is at the same offset
 * within every block of a level, so the four nodes alone decide the result. */
typedef struct {
    lif_store *to;
    const lif_store *from;
    lif_i128 dx, dy;
    lif_map cuts;
    bool is_shared; /* as `from` was at the start */
} cutter;

static lif_node cut_plane(const cutter *job, const lif_node block[4], unsigned plane)
{
    unsigned dx = (unsigned)job->dx % LIF_LEAF_SIDE;
    unsigned dy = (unsigned)job->dy % LIF_LEAF_SIDE;
    uint16_t west[2 * LIF_LEAF_SIDE];
    uint16_t east[2 * LIF_LEAF_SIDE];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        memcpy((quadrant & 1 ? east : west) + (quadrant & 2 ? LIF_LEAF_SIDE : 0),
               lif_bits_of(job->from, lif_plane_of(job->from, block[quadrant], plane)),
               sizeof(lif_leaf));
    lif_leaf cut;
    for (unsigned y = 0; y < LIF_LEAF_SIDE; y++)
        cut.rows[y] = (uint16_t)(((uint32_t)east[y + dy] << LIF_LEAF_SIDE | west[y + dy]) >> dx);
    return lif_make_leaf(job->to, &cut);
}

static lif_node cut_leaf(const cutter *job, const lif_node block[4])
{
    if (!((block[0] | block[1] | block[2] | block[3]) & LIF_LAYERED_FLAG))
        return cut_plane(job, block, 0);
    lif_node planes[LIF_PLANES];
    for (unsigned plane = 0; plane < LIF_PLANES; plane++)
        planes[plane] = cut_plane(job, block, plane);
    return lif_make_layered(job->to, planes);
}

static lif_node cut_node(cutter *job, lif_node block[4], unsigned level)
{
    /* Nodes that the cut does not reach would only keep equal cuts from being known as such. */
    bool reaches_east = job->dx & (lif_side(level) - 1);
    bool reaches_south = job->dy & (lif_side(level) - 1);
    if (!reaches_east)
        block[LIF_NE] = block[LIF_SE] = LIF_EMPTY;
    if (!reaches_south)
        block[LIF_SW] = block[LIF_SE] = LIF_EMPTY;
    if (!(block[0] | block[1] | block[2] | block[3]) || job->to->memory->failed)
        return LIF_EMPTY;
    if (level == LIF_LEAF_LEVEL)
        return cut_leaf(job, block);

    lif_u128 key;
    lif_u128 known;
    memcpy(&key, block, sizeof key);
    bool is_memoised = job->is_shared && level > LIF_LEAF_LEVEL + 1;
    if (is_memoised && lif_map_get(&job->cuts, key, &known))
        return (lif_node)known;

    lif_node grid[4][4];
    for (unsigned y = 0; y < 4; y++)
        for (unsigned x = 0; x < 4; x++)
            grid[y][x] = lif_branch_of(job->from, block[x / 2 + (y & 2)])->child[x % 2 + y % 2 * 2];
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        unsigned x = quadrant % 2 + (unsigned)(job->dx >> (level - 1) & 1);
        unsigned y = quadrant / 2 + (unsigned)(job->dy >> (level - 1) & 1);
        lif_node part[4] = {grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]};
        child[quadrant] = cut_node(job, part, level - 1);
    }
    lif_node cut = lif_make_branch(job->to, child);
    if (is_memoised)
        lif_map_put(&job->cuts, key, cut);
    return cut;
}

/* The square of a given level whose corner is x, y from the tree's. */
static lif_node cut_square(cutter *job, lif_tree tree, unsigned level, lif_i128 x, lif_i128 y)
{
    if (x >= lif_side(tree.level) || y >= lif_side(tree.level) || x + lif_side(level) <= 0 ||
        y + lif_side(level) <= 0)
        return LIF_EMPTY;
    bool is_larger = level > tree.level;
    lif_i128 step = lif_side(level - is_larger);
    lif_node nodes[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        lif_i128 left = x + quadrant % 2 * step;
        lif_i128 top = y + quadrant / 2 * step;
        nodes[quadrant] = is_larger ? cut_square(job, tree, level - 1, left, top)
                                    : lif_node_at(job->from, tree, level, left, top);
    }
    return is_larger ? lif_make_branch(job->to, nodes) : cut_node(job, nodes, level);
}

lif_tree lif_tree_window(lif_store *to, const lif_store *from, lif_tree tree, lif_tree frame)
{
    cutter job = {
        to,          from, frame.left - tree.left, frame.top - tree.top, {.memory = to->memory},
        from->shared};
    frame.root = cut_square(&job, tree, frame.level, job.dx, job.dy);
    lif_map_free(&job.cuts);
    return frame;
}
