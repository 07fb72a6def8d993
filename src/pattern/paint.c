/* Adds runs that are too long to set leaf by leaf. */
#include "pattern/tree.h"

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
