#include "pattern/transform.h"

#include "base/map.h"

/* ---- Orientations ---------------------------------------------------------------------------- */

static const struct {
    const char *name;
    unsigned steps;
} orientations[LIF_ORIENTATIONS] = {
    [LIF_UNTURNED] = {"identity", 0},
    [LIF_ROTATE_90] = {"rotate-90", LIF_FLIPS_Y | LIF_SWAPS},
    [LIF_ROTATE_180] = {"rotate-180", LIF_FLIPS_X | LIF_FLIPS_Y},
    [LIF_ROTATE_270] = {"rotate-270", LIF_FLIPS_X | LIF_SWAPS},
    [LIF_FLIP_X] = {"flip-x", LIF_FLIPS_X},
    [LIF_FLIP_Y] = {"flip-y", LIF_FLIPS_Y},
    [LIF_SWAP_XY] = {"swap-xy", LIF_SWAPS},
    [LIF_SWAP_XY_NEGATE] = {"swap-xy-negate", LIF_FLIPS_X | LIF_FLIPS_Y | LIF_SWAPS},
};

const char *lif_orientation_name(lif_orientation orientation)
{
    return (unsigned)orientation < LIF_ORIENTATIONS ? orientations[orientation].name : NULL;
}

unsigned lif_steps_of(lif_orientation orientation)
{
    return orientations[orientation].steps;
}

void lif_matrix_of(lif_orientation orientation, int matrix[4])
{
    unsigned steps = lif_steps_of(orientation);
    memset(matrix, 0, 4 * sizeof *matrix);
    matrix[steps & LIF_SWAPS ? 2 : 0] = steps & LIF_FLIPS_X ? -1 : 1;
    matrix[steps & LIF_SWAPS ? 1 : 3] = steps & LIF_FLIPS_Y ? -1 : 1;
}

lif_orientation lif_orientation_of(const int matrix[4])
{
    unsigned steps = (matrix[0] + matrix[2] < 0 ? LIF_FLIPS_X : 0U) |
                     (matrix[1] + matrix[3] < 0 ? LIF_FLIPS_Y : 0U) | (matrix[1] ? LIF_SWAPS : 0U);
    lif_orientation orientation = LIF_UNTURNED;
    while (lif_steps_of(orientation) != steps)
        orientation++;
    return orientation;
}

lif_orientation lif_inverse_of(lif_orientation orientation)
{
    if (orientation == LIF_ROTATE_90)
        return LIF_ROTATE_270;
    return orientation == LIF_ROTATE_270 ? LIF_ROTATE_90 : orientation;
}

static lif_far_point turn_corner(lif_far_point first, lif_far_point last, unsigned steps)
{
    lif_i128 x = steps & LIF_FLIPS_X ? -last.x : first.x;
    lif_i128 y = steps & LIF_FLIPS_Y ? -last.y : first.y;
    return steps & LIF_SWAPS ? (lif_far_point){y, x} : (lif_far_point){x, y};
}

lif_far_point lif_turned_corner(lif_box box, lif_orientation orientation)
{
    return turn_corner((lif_far_point){box.left, box.top}, (lif_far_point){box.right, box.bottom},
                       lif_steps_of(orientation));
}

/* ---- Leaves ---------------------------------------------------------------------------------- */

/* Each bit of the mask changes places with the one `distance` above it. */
static inline uint64_t swap_bits(uint64_t word, uint64_t mask, unsigned distance)
{
    uint64_t differing = (word ^ word >> distance) & mask;
    return word ^ differing ^ differing << distance;
}

/* The same between two words: the masked bits of the lower rows, with those above them. */
static inline void swap_across(uint64_t *upper, uint64_t *lower, uint64_t mask, unsigned distance)
{
    uint64_t differing = (*upper >> distance ^ *lower) & mask;
    *upper ^= differing << distance;
    *lower ^= differing;
}

static inline uint64_t reverse_each_row(uint64_t word)
{
    word = swap_bits(word, 0x5555555555555555U, 1);
    word = swap_bits(word, 0x3333333333333333U, 2);
    word = swap_bits(word, 0x0F0F0F0F0F0F0F0FU, 4);
    return swap_bits(word, 0x00FF00FF00FF00FFU, 8);
}

/* Exchanges the two off-diagonal quarters of each square, from the whole leaf down to 2 by 2. */
static inline void transpose(lif_leaf *bits)
{
    uint64_t *words = bits->words;
    swap_across(&words[0], &words[2], 0x00FF00FF00FF00FFU, 8);
    swap_across(&words[1], &words[3], 0x00FF00FF00FF00FFU, 8);
    swap_across(&words[0], &words[1], 0x0F0F0F0F0F0F0F0FU, 4);
    swap_across(&words[2], &words[3], 0x0F0F0F0F0F0F0F0FU, 4);
    for (unsigned i = 0; i < 4; i++)
        words[i] = swap_bits(swap_bits(words[i], 0xCCCCCCCCU, 30), 0x0000AAAA0000AAAAU, 15);
}

static lif_leaf turn_bits(const lif_leaf *bits, unsigned steps)
{
    lif_leaf turned;
    for (unsigned i = 0; i < 4; i++) {
        uint64_t word = bits->words[steps & LIF_FLIPS_Y ? 3 - i : i];
        if (steps & LIF_FLIPS_Y)
            word = swap_bits(word << 32 | word >> 32, 0x0000FFFF0000FFFFU, 16);
        turned.words[i] = steps & LIF_FLIPS_X ? reverse_each_row(word) : word;
    }
    if (steps & LIF_SWAPS)
        transpose(&turned);
    return turned;
}

/* ---- Trees ----------------------------------------------------------------------------------- */

typedef struct {
    lif_store *to;
    const lif_store *from;
    unsigned steps;
    bool is_shared; /* as `from` was at the start */
    lif_map turned;
} turner;

static lif_node turn_node(turner *job, lif_node node)
{
    if (node & LIF_LEAF_FLAG) {
        lif_planes planes;
        lif_load_planes(job->from, node, lif_plane_count(node), &planes);
        for (unsigned plane = 0; plane < planes.count; plane++)
            planes.bits[plane] = turn_bits(&planes.bits[plane], job->steps);
        return lif_put_planes(job->to, &planes, job->is_shared);
    }
    lif_u128 known;
    if (!node || !lif_may_grow(job->to))
        return LIF_EMPTY;
    if (job->is_shared && lif_map_get(&job->turned, node, &known))
        return (lif_node)known;
    lif_branch branch = *lif_branch_of(job->from, node);
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        child[lif_turn_quadrant(quadrant, job->steps)] = turn_node(job, branch.child[quadrant]);
    lif_node turned = lif_put_branch(job->to, child, job->is_shared);
    if (job->is_shared)
        lif_map_put(&job->turned, node, turned);
    return turned;
}

lif_tree lif_tree_turn(lif_store *to, lif_stored_tree cells, lif_orientation orientation)
{
    if (to == cells.store && !lif_steps_of(orientation))
        return cells.tree;
    turner job = {
        to, cells.store, lif_steps_of(orientation), cells.store->shared, {.memory = to->memory}};
    lif_tree tree = cells.tree;
    lif_i128 last = lif_side(tree.level) - 1;
    lif_far_point corner =
        turn_corner((lif_far_point){tree.left, tree.top},
                    (lif_far_point){tree.left + last, tree.top + last}, job.steps);
    lif_node root = turn_node(&job, tree.root);
    lif_map_free(&job.turned);
    return (lif_tree){root, tree.level, corner.x, corner.y};
}
