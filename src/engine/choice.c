/* Which engine to use. Tiles cost what can be foreseen. HashLife starts out some four times slower
 * and may then become far faster, and only trying it will tell. So it is tried whenever tiles have
 * long to go, and kept until it has lost a share of what they would take. */
#include "engine/choice.h"

/* These were tuned on Golly 3.3's Life, Life-Like, Generations and Non-Totalistic folders, run to
 * generations from 1,000 to 100,000. docs/performance.md says how well they choose. */
enum {
    REPETITION = 4,         /* a pattern is regular if its leaves occur this often on average */
    SAMPLED_REPETITION = 3, /* or this often within a sample */

    /* In units of work. */
    COPY_COST = 2000,    /* of moving one tile's cells between the engines */
    START_COST = 100000, /* of starting HashLife */
    SMALL_LOSS = 300000, /* too little to notice */

    /* A trial may lose one part in so many of what is left. Afterwards tiles work for some times
     * its loss. During it they are measured anew, for a small share of what it has lost. */
    TRIAL_SHARE = 6,
    REST = 4,
    LOOKING_SHARE = 32,

    /* A machine keeps its population, and HashLife nearly always wins once it has seen a period or
     * two. So a steady pattern gets a larger share, if that lasts for enough generations, up to a
     * limit. */
    STEADY_SHARE = 2,
    SHORTEST_LESSON = 1500,
    LONGEST_LESSON = 16000,

    /* Chaos teaches HashLife nothing, and fills its memory. Where there are signs of that, a trial
     * may lose this many times less. */
    WARY_DISCOUNT = 64,
    MANY_LEAVES = 100000, /* in one step; the Mosquitoes, which settle into order, make 63,000 */

    FIRST_SETTLING = 256, /* until this age, equal populations are as likely to be chance */
    FIRST_GROWTH = 64,    /* any small pattern spreads for this long */
    FEWEST_AWAKE = 16     /* tiles are tried only if they would win with 1 in this many awake */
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

/* Only a tree that was stored as one shares its leaves. Those of any other must be compared. Equal
 * leaves that are scattered far apart make no equal squares, so they do not count. */
static bool repeats_leaves(const lif_store *store)
{
    if (store->branches.count + 4 * store->stems.count > store->leaves.count * 3 / 2)
        return false;
    lif_variety leaves = {0};
    size_t count = LIF_MIN(store->leaves.count, (size_t)LIF_USUAL_SAMPLE);
    for (size_t i = 0; i < count; i++) {
        const lif_leaf *leaf = &store->leaves.items[(uint64_t)i * store->leaves.count / count];
        lif_add_to_variety(&leaves, lif_hash_key(leaf, sizeof *leaf));
    }
    return leaves.distinct * SAMPLED_REPETITION <= count;
}

/* Dense chaos shows without a trial: most of each busy tile is changing, and hardly any two patches
 * are alike. No machine in Golly's collection is so crowded. */
static bool is_boiling(const lif_tiles *tiles)
{
    lif_variety patches = {0};
    lif_tiles_sample(tiles, &patches);
    return patches.count >= LIF_USUAL_SAMPLE && patches.distinct > patches.count / 8 * 7;
}

static lif_engine first_engine(lif_universe *universe)
{
    uint64_t most = REPETITION * (uint64_t)universe->store->leaves.count;
    bool regular = lif_count_leaves(universe->store, universe->tree.root, most) >= most ||
                   repeats_leaves(universe->store);
    universe->contest.earlier_population = lif_population_of(universe->store, universe->tree.root);
    universe->contest.trend = LIF_STEADY;
    return regular ? LIF_ENGINE_HASHLIFE : LIF_ENGINE_TILES;
}

/* Whether a change is more than one part in so many. */
static bool exceeds(uint64_t larger, uint64_t smaller, uint64_t parts)
{
    return larger > smaller + smaller / parts;
}

/* Compares the population with that at half the age. It takes more to change a trend than to keep
 * one. A population that gains nothing in a stretch, or just what it did in the last, has very
 * likely settled. */
static void follow_trend(lif_universe *universe, lif_u128 age)
{
    lif_contest *contest = &universe->contest;
    uint64_t now = lif_tiles_population(&universe->tiles);
    uint64_t before = contest->earlier_population;
    uint64_t gain = now - contest->population;
    bool is_regular = !gain || gain == contest->gain;
    if (is_regular && age >= FIRST_SETTLING && contest->trend != LIF_STEADY) {
        contest->trend = LIF_STEADY;
        contest->next_trial = 0;
        before = contest->earlier_population = now;
    }
    contest->is_wary &= !is_regular && contest->trend != LIF_FALLING;
    contest->population = now;
    contest->gain = gain;
    if (is_regular || age < 2 * contest->earlier_age)
        return;
    uint64_t parts = contest->trend == LIF_STEADY ? 6 : 32;
    if (exceeds(before, now, contest->trend == LIF_FALLING ? 16 : 6))
        contest->trend = LIF_FALLING;
    else
        contest->trend =
            exceeds(now, before, parts) || exceeds(before, now, parts) ? LIF_UNSTEADY : LIF_STEADY;
    contest->earlier_population = now;
    contest->earlier_age = age;
}

static double age_of(const lif_universe *universe)
{
    return (double)(universe->generation - universe->first_generation);
}

static void note_tile_rate(lif_universe *universe, double rate)
{
    lif_contest *contest = &universe->contest;
    contest->tile_rate = rate;
    if (age_of(universe) < 2 * contest->samples[1].age)
        return;
    contest->samples[0] = contest->samples[1];
    contest->samples[1] = (lif_rate_sample){age_of(universe), rate};
}

/* How much the rate of tiles gains in a generation, if it has kept in proportion to the age. */
static double growth_of(const lif_universe *universe)
{
    const lif_contest *contest = &universe->contest;
    lif_rate_sample then = contest->samples[0];
    if (then.age < FIRST_GROWTH)
        return 0;
    double slope = (contest->tile_rate - then.rate) / (age_of(universe) - then.age);
    return slope * age_of(universe) > contest->tile_rate * 3 / 4 ? slope : 0;
}

/* The nearer HashLife has come to tiles that are slowing down, the less it risks and the likelier
 * it is to win. */
static double promise_of(const lif_universe *universe)
{
    const lif_contest *contest = &universe->contest;
    if (growth_of(universe) == 0)
        return 1;
    double nearness = 3 * contest->tile_rate / contest->hashlife_rate;
    return LIF_MAX(nearness * nearness, 1);
}

/* How much the present trial may lose, if tiles would go on at their rate for this long. */
static double allowance_for(const lif_universe *universe, double horizon, double promise)
{
    const lif_contest *contest = &universe->contest;
    double to_go = (contest->tile_rate + growth_of(universe) * horizon / 2) * horizon;
    double allowance = to_go / TRIAL_SHARE;
    if (contest->is_wary || (allowance > SMALL_LOSS && is_boiling(&universe->tiles)))
        return allowance / WARY_DISCOUNT;
    allowance = LIF_MAX(allowance, SMALL_LOSS) * promise;
    double lesson = LIF_MIN(horizon / STEADY_SHARE, LONGEST_LESSON);
    if (contest->trend == LIF_STEADY && lesson >= SHORTEST_LESSON)
        allowance = LIF_MAX(allowance, lesson * contest->tile_rate);
    return LIF_MIN(allowance, to_go);
}

/* A falling population is the mark of chaos that is burning out, which tiles do best. */
static lif_engine after_tiles(lif_universe *universe, lif_u128 age, double horizon)
{
    lif_contest *contest = &universe->contest;
    follow_trend(universe, age);
    if (contest->trend == LIF_FALLING || universe->effort.work < contest->next_trial)
        return LIF_ENGINE_TILES;
    double entry = START_COST + (double)universe->tiles.tiles.count * COPY_COST;
    contest->allowance = allowance_for(universe, horizon, 1);
    if (contest->allowance < 3 * entry)
        return LIF_ENGINE_TILES;
    contest->allowance = LIF_MIN(contest->allowance, entry * LOOKING_SHARE);
    contest->loss = entry;
    contest->unmeasured = 0;
    if (!lif_hand_over(universe, LIF_ENGINE_HASHLIFE))
        contest->next_trial = 2 * universe->effort.work;
    contest->leaves = universe->hashlife.nodes.leaves.count;
    contest->earlier_new_leaves = SIZE_MAX;
    return universe->holder;
}

/* Finds the rate of tiles from two passes on a copy, since the first shows which of them can sleep.
 * The loss so far was reckoned at the old rate, and is put right. */
static bool measure_tiles(lif_universe *universe)
{
    lif_contest *contest = &universe->contest;
    lif_host silent = {0};
    lif_effort effort = {.host = &silent};
    uint64_t generations = 2 * LIF_TILE_MARGIN;
    bool measured = lif_copy_to(universe, LIF_ENGINE_TILES) &&
                    lif_tiles_advance(&universe->tiles, &universe->crew, &effort,
                                      (uint64_t)universe->generation, &generations) == LIF_OK;
    if (measured) {
        double rate = (double)universe->tiles.pass_cost / LIF_TILE_MARGIN;
        contest->loss -= (rate - contest->tile_rate) / 2 * contest->unmeasured;
        note_tile_rate(universe, rate);
        contest->unmeasured = 0;
    }
    universe->memory.failed = false;
    return measured;
}

/* HashLife's rate is its mean over a step. To set that against the rate of tiles at the step's end
 * favours it as a pattern grows, which it deserves only while it may still be learning. */
static bool finds_tiles_faster(lif_universe *universe)
{
    const lif_contest *contest = &universe->contest;
    double earlier = contest->tile_rate;
    if (!measure_tiles(universe))
        return false;
    double mean = (earlier + contest->tile_rate) / 2;
    return (contest->is_wary ? mean : contest->tile_rate) < contest->hashlife_rate;
}

/* The most tiles that could hold the cells and still be worth trying. */
static double most_tiles(const lif_universe *universe, double horizon)
{
    const lif_contest *contest = &universe->contest;
    double to_keep_up =
        contest->hashlife_rate * LIF_TILE_MARGIN / universe->stepper->tile_cost * FEWEST_AWAKE;
    double to_repay = contest->hashlife_rate * horizon / (4 * COPY_COST);
    return LIF_MIN(LIF_MIN(to_keep_up, to_repay), contest->loss / COPY_COST);
}

/* The next step is twice as long as the last, so half of what it may lose is counted already. */
static lif_engine after_hashlife(lif_universe *universe, double horizon)
{
    lif_contest *contest = &universe->contest;
    if (contest->loss + contest->latest_loss <= contest->allowance)
        return LIF_ENGINE_HASHLIFE;
    double most = most_tiles(universe, horizon);
    uint64_t tiles =
        lif_hashlife_count(&universe->hashlife, LIF_TILE_SIZE_LEVEL, (uint64_t)most + 1);
    double next_look = contest->loss + LIF_MAX(contest->latest_loss, 0) +
                       (double)tiles * COPY_COST * LOOKING_SHARE;
    bool tiles_lead = (double)tiles <= most && finds_tiles_faster(universe);
    contest->allowance = next_look;
    if (tiles_lead)
        contest->allowance =
            LIF_MIN(allowance_for(universe, horizon, promise_of(universe)), next_look);
    lif_tiles_free(&universe->tiles);
    if (!tiles_lead || contest->loss + contest->latest_loss <= contest->allowance)
        return LIF_ENGINE_HASHLIFE;
    contest->next_trial = universe->effort.work + (uint64_t)LIF_MAX(contest->loss * REST, 0);
    return LIF_ENGINE_TILES;
}

lif_engine lif_choose_engine(lif_universe *universe, lif_u128 left)
{
    if (universe->holder == LIF_ENGINE_AUTO)
        return first_engine(universe);

    /* An animation asks for a little at a time, and is taken to go on for as long again. */
    lif_u128 age = universe->generation - universe->first_generation;
    double horizon = (double)(universe->effort.done > 0 ? left : LIF_MAX(left, age));
    return universe->holder == LIF_ENGINE_TILES ? after_tiles(universe, age, horizon)
                                                : after_hashlife(universe, horizon);
}

void lif_put_off_trials(lif_universe *universe)
{
    universe->contest.next_trial = REST * universe->effort.work;
}

/* A machine soon has all its leaves, whereas in chaos each step makes more than the one before. A
 * trial that is behind is judged at once if it does that, or if it has run out of room. */
static void watch_for_waste(lif_contest *contest, const lif_hashlife *engine)
{
    size_t leaves = engine->nodes.leaves.count;
    size_t added = leaves - LIF_MIN(contest->leaves, leaves);
    bool is_chaotic = added > LIF_MAX(contest->earlier_new_leaves, (size_t)MANY_LEAVES);
    bool is_behind = contest->tile_rate > 0 && contest->hashlife_rate > contest->tile_rate;
    if (is_behind && (is_chaotic || engine->has_been_full) && !contest->is_wary) {
        contest->is_wary = true;
        contest->allowance = 0;
    }
    contest->leaves = leaves;
    contest->earlier_new_leaves = added;
}

void lif_score_stretch(lif_universe *universe, uint64_t work, lif_u128 generations)
{
    lif_contest *contest = &universe->contest;
    double rate = (double)work / (double)generations;
    if (universe->holder == LIF_ENGINE_TILES) {
        /* The first pass wakes every tile. */
        note_tile_rate(universe, contest->tile_rate > 0
                                     ? rate
                                     : (double)universe->tiles.pass_cost / LIF_TILE_MARGIN);
        return;
    }
    contest->latest_loss = (rate - contest->tile_rate) * (double)generations;
    contest->unmeasured += (double)generations;
    contest->hashlife_rate = rate;
    contest->loss = LIF_MAX(contest->loss + contest->latest_loss, 0);
    watch_for_waste(contest, &universe->hashlife);
}
