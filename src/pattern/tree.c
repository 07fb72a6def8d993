#include "pattern/tree.h"

#include "base/map.h"

/* The node of a given level that holds the point x, y, which counts from the tree's corner. */
static lif_node node_at(const lif_store *store, lif_tree tree, unsigned level, lif_i128 x,
                        lif_i128 y)
{
    if (x < 0 || y < 0 || x >= lif_side(tree.level) || y >= lif_side(tree.level))
        return LIF_EMPTY;
    lif_node node = tree.root;
    for (unsigned bit = tree.level; bit-- > level;)
        node = lif_branch_of(store, node)->child[(x >> bit & 1) | (y >> bit & 1) << 1];
    return node;
}

unsigned lif_tree_state(const lif_store *store, lif_tree tree, lif_point cell)
{
    lif_i128 x = cell.x - tree.left;
    lif_i128 y = cell.y - tree.top;
    return lif_state_in_leaf(store, node_at(store, tree, LIF_LEAF_LEVEL, x, y),
                             (unsigned)x % LIF_LEAF_SIDE, (unsigned)y % LIF_LEAF_SIDE);
}

/* ---- Copying --------------------------------------------------------------------------------- */

typedef struct {
    lif_store *to;
    const lif_store *from;
    const uint8_t *new_states; /* NULL to keep them */
    lif_node *copies;          /* by branch: 0 until it is copied, then the copy plus 1 */
} copier;

static lif_node recolour_leaf(const copier *job, lif_node leaf)
{
    if (!(leaf & LIF_LAYERED_FLAG) && job->new_states[1] == 1)
        return lif_make_leaf(job->to, lif_bits_of(job->from, leaf));
    lif_leaf occupied = lif_occupied(job->from, leaf);
    lif_leaf bits[LIF_PLANES] = {{{0}}};
    for (unsigned y = 0; y < LIF_LEAF_SIDE; y++) {
        for (unsigned row = occupied.rows[y]; row; row &= row - 1) {
            unsigned x = lif_first_bit(row);
            unsigned state = job->new_states[lif_state_in_leaf(job->from, leaf, x, y)];
            for (; state; state &= state - 1)
                bits[lif_first_bit(state)].rows[y] |= (uint16_t)(1U << x);
        }
    }
    lif_node planes[LIF_PLANES];
    for (unsigned plane = 0; plane < LIF_PLANES; plane++)
        planes[plane] = lif_make_leaf(job->to, &bits[plane]);
    return lif_make_layered(job->to, planes);
}

static lif_node copy_leaf(const copier *job, lif_node leaf)
{
    lif_node planes[LIF_PLANES];
    for (unsigned plane = 0; plane < LIF_PLANES; plane++) {
        lif_node bits = lif_plane_of(job->from, leaf, plane);
        planes[plane] = bits ? lif_make_leaf(job->to, lif_bits_of(job->from, bits)) : LIF_EMPTY;
    }
    return lif_make_layered(job->to, planes);
}

static lif_node copy_node(const copier *job, lif_node node)
{
    if (!node)
        return LIF_EMPTY;
    if (node & LIF_LEAF_FLAG)
        return job->new_states ? recolour_leaf(job, node) : copy_leaf(job, node);
    if (!job->copies[node]) {
        lif_branch branch = *lif_branch_of(job->from, node);
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            branch.child[quadrant] = copy_node(job, branch.child[quadrant]);
        job->copies[node] = lif_make_branch(job->to, branch.child) + 1;
    }
    return job->copies[node] - 1;
}

lif_tree lif_tree_recolour(lif_store *to, const lif_store *from, lif_tree tree,
                           const uint8_t new_states[LIF_STATES])
{
    copier job = {to, from, new_states, NULL};
    job.copies = lif_allocate(to->memory, from->branches.count, sizeof *job.copies);
    tree.root = job.copies ? copy_node(&job, tree.root) : LIF_EMPTY;
    lif_release(to->memory, job.copies);
    return tree;
}

lif_tree lif_tree_copy(lif_store *to, const lif_store *from, lif_tree tree)
{
    return lif_tree_recolour(to, from, tree, NULL);
}

/* ---- Painting -------------------------------------------------------------------------------- */

typedef struct {
    lif_store *store;
    lif_i128 first, last, y;
    unsigned state;
    /* The last node of each level that the run went right through: its neighbour is often equal. */
    struct {
        lif_node before, after;
    } crossed[LIF_MAX_LEVEL + 1];
} painter;

static lif_node paint_leaf(const painter *job, lif_tree leaf)
{
    unsigned from = (unsigned)LIF_MAX(job->first - leaf.left, 0);
    unsigned end = (unsigned)LIF_MIN(job->last - leaf.left + 1, LIF_LEAF_SIDE);
    lif_node planes[LIF_PLANES];
    for (unsigned plane = 0; plane < LIF_PLANES; plane++) {
        planes[plane] = lif_plane_of(job->store, leaf.root, plane);
        if (job->state >> plane & 1) {
            lif_leaf bits = *lif_bits_of(job->store, planes[plane]);
            bits.rows[(unsigned)(job->y - leaf.top) % LIF_LEAF_SIDE] |=
                (uint16_t)((1U << end) - (1U << from));
            planes[plane] = lif_make_leaf(job->store, &bits);
        }
    }
    return lif_make_layered(job->store, planes);
}

static lif_node paint_node(painter *job, lif_tree part)
{
    lif_i128 side = lif_side(part.level);
    if (job->y < part.top || job->y >= part.top + side || job->last < part.left ||
        job->first >= part.left + side || job->store->memory->failed)
        return part.root;
    bool crosses = job->first <= part.left && job->last >= part.left + side - 1;
    if (crosses && job->crossed[part.level].after && job->crossed[part.level].before == part.root)
        return job->crossed[part.level].after;

    lif_node painted;
    if (part.level == LIF_LEAF_LEVEL) {
        painted = paint_leaf(job, part);
    } else {
        lif_node child[4];
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            child[quadrant] = paint_node(job, lif_quadrant(job->store, part, quadrant));
        painted = lif_make_branch(job->store, child);
    }
    if (crosses) {
        job->crossed[part.level].before = part.root;
        job->crossed[part.level].after = painted;
    }
    return painted;
}

lif_tree lif_tree_paint(lif_store *store, lif_tree tree, lif_point first, uint64_t length,
                        unsigned state)
{
    painter job = {store, first.x, (lif_i128)first.x + length - 1, first.y, state, {{0, 0}}};
    tree.root = paint_node(&job, tree);
    return tree;
}

/* ---- Windows --------------------------------------------------------------------------------- */

/* Cuts a square out of a block of 2 x 2 nodes of its own size. The cut is at the same offset
 * within every block of a level, so the four nodes alone decide the result. */
typedef struct {
    lif_store *store;
    lif_i128 dx, dy;
    lif_map cuts;
} cutter;

static lif_node cut_plane(const cutter *job, const lif_node block[4], unsigned plane)
{
    unsigned dx = (unsigned)job->dx % LIF_LEAF_SIDE;
    unsigned dy = (unsigned)job->dy % LIF_LEAF_SIDE;
    uint16_t west[2 * LIF_LEAF_SIDE];
    uint16_t east[2 * LIF_LEAF_SIDE];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        memcpy((quadrant & 1 ? east : west) + (quadrant & 2 ? LIF_LEAF_SIDE : 0),
               lif_bits_of(job->store, lif_plane_of(job->store, block[quadrant], plane)),
               sizeof(lif_leaf));
    lif_leaf cut;
    for (unsigned y = 0; y < LIF_LEAF_SIDE; y++)
        cut.rows[y] = (uint16_t)(((uint32_t)east[y + dy] << LIF_LEAF_SIDE | west[y + dy]) >> dx);
    return lif_make_leaf(job->store, &cut);
}

static lif_node cut_leaf(const cutter *job, const lif_node block[4])
{
    if (!((block[0] | block[1] | block[2] | block[3]) & LIF_LAYERED_FLAG))
        return cut_plane(job, block, 0);
    lif_node planes[LIF_PLANES];
    for (unsigned plane = 0; plane < LIF_PLANES; plane++)
        planes[plane] = cut_plane(job, block, plane);
    return lif_make_layered(job->store, planes);
}

static lif_node cut_node(cutter *job, const lif_node block[4], unsigned level)
{
    if (!(block[0] | block[1] | block[2] | block[3]) || job->store->memory->failed)
        return LIF_EMPTY;
    if (((job->dx | job->dy) & (lif_side(level) - 1)) == 0)
        return block[LIF_NW];
    if (level == LIF_LEAF_LEVEL)
        return cut_leaf(job, block);

    lif_u128 key;
    lif_u128 known;
    memcpy(&key, block, sizeof key);
    if (lif_map_get(&job->cuts, key, &known))
        return (lif_node)known;

    lif_node grid[4][4];
    for (unsigned y = 0; y < 4; y++)
        for (unsigned x = 0; x < 4; x++)
            grid[y][x] =
                lif_branch_of(job->store, block[x / 2 + (y & 2)])->child[x % 2 + y % 2 * 2];
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        unsigned x = quadrant % 2 + (unsigned)(job->dx >> (level - 1) & 1);
        unsigned y = quadrant / 2 + (unsigned)(job->dy >> (level - 1) & 1);
        lif_node part[4] = {grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]};
        child[quadrant] = cut_node(job, part, level - 1);
    }
    lif_node cut = lif_make_branch(job->store, child);
    lif_map_put(&job->cuts, key, cut);
    return cut;
}

lif_tree lif_tree_window(lif_store *store, lif_tree tree, unsigned level, lif_i128 left,
                         lif_i128 top)
{
    for (; tree.level < level; tree.level++)
        tree.root = lif_make_branch(store, (lif_node[4]){tree.root});
    cutter job = {store, left - tree.left, top - tree.top, {.memory = store->memory}};
    lif_node block[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        block[quadrant] = node_at(store, tree, level, job.dx + (quadrant & 1 ? lif_side(level) : 0),
                                  job.dy + (quadrant & 2 ? lif_side(level) : 0));
    lif_tree window = {cut_node(&job, block, level), level, left, top};
    lif_map_free(&job.cuts);
    return window;
}
