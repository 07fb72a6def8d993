/* Which engine to use. Tiles cost what can be foreseen. HashLife may cost far less or several times
 * more, and only trying it will tell, so it is tried whenever tiles have long to go, and kept until
 * it has lost a small share of what they would take. */
#include "engine/universe.h"

enum {
    TILE_LEVEL = 6,       /* squares of about the size of a tile */
    COPY_COST = 3000,     /* of moving one tile's cells between the engines */
    REPETITION = 4,       /* a pattern is regular if its leaves occur this often on average */
    WORTH_A_TRIAL = 1200, /* generations to go, if every tile is awake */
    TRIAL_SHARE = 16,     /* a trial may lose one part in this many */
    FEWEST_AWAKE = 16 /* tiles are not tried unless they would win with one in this many awake */
};

uint64_t lif_count_leaves(const lif_store *store, lif_node node, uint64_t most)
{
    if (!node || node & LIF_LEAF_FLAG)
        return node != LIF_EMPTY;
    uint64_t count = 0;
    for (unsigned quadrant = 0; quadrant < 4 && count < most; quadrant++)
        count += lif_count_leaves(store, lif_branch_of(store, node)->child[quadrant], most - count);
    return count;
}

static lif_engine first_engine(const lif_universe *universe)
{
    uint64_t most = REPETITION * (uint64_t)universe->store->leaves.count;
    bool regular = lif_count_leaves(universe->store, universe->tree.root, most) >= most;
    return regular ? LIF_ENGINE_HASHLIFE : LIF_ENGINE_TILES;
}

static double rate_of(const lif_universe *universe, size_t tiles)
{
    return (double)tiles * universe->stepper->tile_cost / LIF_TILE_MARGIN;
}

static lif_engine after_tiles(lif_universe *universe, double horizon)
{
    lif_contest *contest = &universe->contest;
    double to_go = contest->tile_rate * horizon;
    if (universe->effort.work < contest->next_trial ||
        to_go < WORTH_A_TRIAL * rate_of(universe, universe->tiles.tiles.count))
        return LIF_ENGINE_TILES;
    contest->loss = (double)universe->tiles.tiles.count * COPY_COST;
    contest->allowance = to_go / TRIAL_SHARE;
    if (!lif_hand_over(universe, LIF_ENGINE_HASHLIFE))
        contest->next_trial = 2 * universe->effort.work;
    return universe->holder;
}

/* The rate of tiles, from two passes on a copy: the first shows which of them can sleep. */
static bool measure_tiles(lif_universe *universe)
{
    lif_host silent = {0};
    lif_effort effort = {.host = &silent};
    uint64_t generations = 2 * LIF_TILE_MARGIN;
    bool measured = lif_copy_to_tiles(universe) &&
                    lif_tiles_advance(&universe->tiles, &effort, (uint64_t)universe->generation,
                                      &generations) == LIF_OK;
    if (measured)
        universe->contest.tile_rate = (double)universe->tiles.pass_cost / LIF_TILE_MARGIN;
    universe->memory.failed = false;
    lif_tiles_free(&universe->tiles);
    return measured;
}

static lif_engine after_hashlife(lif_universe *universe, double horizon)
{
    lif_contest *contest = &universe->contest;
    if (contest->loss <= contest->allowance)
        return LIF_ENGINE_HASHLIFE;
    double most = LIF_MIN(contest->hashlife_rate / rate_of(universe, 1) * FEWEST_AWAKE,
                          contest->hashlife_rate * horizon / (4 * COPY_COST));
    most = LIF_MIN(most, contest->loss / COPY_COST);
    uint64_t tiles = lif_hashlife_count(&universe->hashlife, TILE_LEVEL, (uint64_t)most + 1);
    if ((double)tiles <= most && measure_tiles(universe) &&
        contest->tile_rate < contest->hashlife_rate) {
        contest->next_trial = universe->effort.work + (uint64_t)(contest->loss * 4);
        return LIF_ENGINE_TILES;
    }
    contest->allowance = contest->loss + (double)tiles * COPY_COST * TRIAL_SHARE;
    return LIF_ENGINE_HASHLIFE;
}

lif_engine lif_choose_engine(lif_universe *universe, lif_u128 left)
{
    if (universe->holder == LIF_ENGINE_AUTO)
        return first_engine(universe);

    /* An animation asks for a little at a time, and is taken to go on for as long again. */
    lif_u128 age = universe->generation - universe->first_generation;
    double horizon = (double)(universe->effort.done > 0 ? left : LIF_MAX(left, age));
    return universe->holder == LIF_ENGINE_TILES ? after_tiles(universe, horizon)
                                                : after_hashlife(universe, horizon);
}

void lif_score_stretch(lif_universe *universe, uint64_t work, lif_u128 generations)
{
    lif_contest *contest = &universe->contest;
    double rate = (double)work / (double)generations;
    if (universe->holder == LIF_ENGINE_TILES) {
        contest->tile_rate = rate;
        return;
    }
    double loss = (rate - contest->tile_rate) * (double)generations;
    contest->hashlife_rate = rate;
    contest->loss = LIF_MAX(contest->loss + loss, 0);
}
