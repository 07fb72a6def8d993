#include "engine/hashlife/streams/squares.h"

#include "base/map.h"

LIF_DECLARE_KERNEL(lif_solver, lif_solve);

void lif_join_keys(lif_step_job *job, size_t count, lif_node *squares)
{
    if (!LIF_PICK_KERNEL(lif_solve)->intern(job, count, squares))
        memset(squares, 0, count * sizeof *squares);
}

static void set_key(lif_node *key, lif_node nw, lif_node ne, lif_node sw, lif_node se)
{
    memcpy(key, (lif_node[]){nw, ne, sw, se}, LIF_KEY_SIZE);
}

void lif_find_ninths(lif_step_job *job, const lif_node *squares, size_t count,
                     lif_node (*ninths)[9])
{
    for (size_t i = 0; i < count; i++) {
        const lif_node *child = lif_children(job, squares[i]);
        const lif_node *nw = lif_children(job, child[LIF_NW]),
                       *ne = lif_children(job, child[LIF_NE]);
        const lif_node *sw = lif_children(job, child[LIF_SW]),
                       *se = lif_children(job, child[LIF_SE]);
        set_key(lif_key_at(job, 5 * i), nw[LIF_NE], ne[LIF_NW], nw[LIF_SE], ne[LIF_SW]);
        set_key(lif_key_at(job, 5 * i + 1), nw[LIF_SW], nw[LIF_SE], sw[LIF_NW], sw[LIF_NE]);
        set_key(lif_key_at(job, 5 * i + 2), nw[LIF_SE], ne[LIF_SW], sw[LIF_NE], se[LIF_NW]);
        set_key(lif_key_at(job, 5 * i + 3), ne[LIF_SW], ne[LIF_SE], se[LIF_NW], se[LIF_NE]);
        set_key(lif_key_at(job, 5 * i + 4), sw[LIF_NE], se[LIF_NW], sw[LIF_SE], se[LIF_SW]);
    }
    lif_node found[2 * 5];
    lif_join_keys(job, 5 * count, found);
    for (size_t i = 0; i < count; i++) {
        const lif_node *child = lif_children(job, squares[i]), *part = found + 5 * i;
        lif_node nine[] = {child[LIF_NW], part[0],       child[LIF_NE], part[1],      part[2],
                           part[3],       child[LIF_SW], part[4],       child[LIF_SE]};
        memcpy(ninths[i], nine, sizeof nine);
    }
}

static lif_node intern_leaf(lif_step_job *job, const lif_leaf *bits)
{
    lif_node leaf;
    if (lif_intern_leaves(&job->engine->nodes, bits, 1, &leaf))
        return leaf;
    job->failure = LIF_NO_MEMORY;
    return LIF_EMPTY;
}

static lif_node centre_of(lif_step_job *job, unsigned level, lif_node square)
{
    if (level == LIF_BASE_LEVEL) {
        lif_leaf bits;
        for (int y = 0; y < LIF_LEAF_SIDE; y++)
            bits.rows[y] =
                (uint16_t)(lif_row_of_base(job, square, y + LIF_BASE_STEP) >> LIF_BASE_STEP);
        return intern_leaf(job, &bits);
    }
    const lif_node *child = lif_children(job, square);
    return lif_join(
        job, lif_children(job, child[LIF_NW])[LIF_SE], lif_children(job, child[LIF_NE])[LIF_SW],
        lif_children(job, child[LIF_SW])[LIF_NE], lif_children(job, child[LIF_SE])[LIF_NW]);
}

static lif_node with_border(lif_step_job *job, lif_node square)
{
    if (lif_add_border(&job->engine->nodes, &square))
        return square;
    job->failure = LIF_NO_MEMORY;
    return LIF_EMPTY;
}

lif_node lif_resize_square(lif_step_job *job, lif_node square, unsigned level, unsigned wanted)
{
    for (; square && level > wanted; level--)
        square = centre_of(job, level, square);
    for (; square && level < wanted; level++)
        square = with_border(job, square);
    return square;
}

static lif_node overlay_leaves(lif_step_job *job, lif_node one, lif_node other)
{
    lif_leaf bits = *lif_planes_of(&job->engine->nodes, one);
    for (size_t i = 0; i < LIF_LENGTH(bits.words); i++)
        bits.words[i] |= lif_planes_of(&job->engine->nodes, other)->words[i];
    return intern_leaf(job, &bits);
}

static lif_node overlay(lif_step_job *job, lif_map *known, unsigned depth, lif_node one,
                        lif_node other)
{
    if (!one || !other)
        return one | other;
    if (one & LIF_LEAF_FLAG)
        return overlay_leaves(job, one, other);
    lif_u128 key = (lif_u128)one << 32 | other, found = LIF_EMPTY;
    if (job->failure || lif_map_get(known, key, &found))
        return (lif_node)found;
    lif_node child[4];
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        child[quadrant] = overlay(job, known, depth + 1, lif_children(job, one)[quadrant],
                                  lif_children(job, other)[quadrant]);
    lif_node both = lif_join(job, child[LIF_NW], child[LIF_NE], child[LIF_SW], child[LIF_SE]);
    if (depth) /* a base square then needs no map at all */
        lif_map_put(known, key, both);
    if (known->memory->failed)
        job->failure = LIF_NO_MEMORY;
    return both;
}

lif_node lif_overlay(lif_step_job *job, lif_node one, lif_node other)
{
    lif_map known = {.memory = job->engine->memory};
    lif_node both = overlay(job, &known, 0, one, other);
    lif_map_free(&known);
    return both;
}

lif_node lif_solve_plainly(lif_step_job *job, unsigned level, lif_node square)
{
    if (job->failure || !LIF_PICK_KERNEL(lif_solve)->solve(job, level, square))
        return LIF_EMPTY;
    return lif_square_of(&job->engine->nodes, square)->result;
}
