/* The edges of bounded grids. */
#include "engine/tiles/tiles.h"

/* A torus looks the same from everywhere, so copies of its edges evolve as the originals do and a
 * deep copy lasts for several generations. Other grids must be mended after each one. */
unsigned lif_longest_pass(lif_grid grid)
{
    bool narrow = (grid.width && grid.width < LIF_TILE_MARGIN) ||
                  (grid.height && grid.height < LIF_TILE_MARGIN);
    return !grid.kind || (grid.kind == 'T' && !narrow) ? LIF_TILE_MARGIN : 1;
}

bool lif_is_on_rim(const lif_tiles *field, const lif_tile *tile)
{
    lif_box grid = lif_grid_box(field->grid);
    lif_point corner = lif_tile_corner(tile);
    return !lif_box_holds(grid, corner) ||
           !lif_box_holds(grid, (lif_point){corner.x + 63, corner.y + LIF_TILE_ROWS - 1});
}

/* The columns and rows of a tile that lie in a box, after that is shrunk on every side. */
typedef struct {
    uint64_t columns, rows;
} overlap;

static overlap overlap_with(const lif_tile *tile, lif_box box, int64_t inset)
{
    lif_point corner = lif_tile_corner(tile);
    return (overlap){lif_bits_within(corner.x, box.left + inset, box.right - inset),
                     lif_bits_within(corner.y, box.top + inset, box.bottom - inset)};
}

static uint64_t row_of(overlap inside, unsigned y)
{
    return inside.columns & -(inside.rows >> y & 1);
}

bool lif_edges_are_clear(const lif_tiles *field)
{
    lif_box grid = lif_grid_box(field->grid);
    uint64_t cells = 0;
    for (size_t i = 0; i < field->rim.count && !cells; i++) {
        uint32_t tile = field->rim.items[i];
        overlap inland = overlap_with(&field->tiles.items[tile], grid, LIF_TILE_MARGIN);
        for (unsigned plane = 0; plane < field->stepper->planes; plane++) {
            const uint64_t *rows = lif_tile_rows(field, tile, plane);
            for (unsigned y = LIF_TILE_MARGIN; y < LIF_TILE_MARGIN + LIF_CORE_HEIGHT; y++)
                cells |= rows[y] & ~row_of(inland, y) & LIF_CORE_BITS;
        }
    }
    return !cells;
}

void lif_clear_outside(lif_tiles *field)
{
    lif_box grid = lif_grid_box(field->grid);
    for (size_t i = 0; i < field->rim.count; i++) {
        uint32_t tile = field->rim.items[i];
        overlap inside = overlap_with(&field->tiles.items[tile], grid, 0);
        for (unsigned plane = 0; plane < field->stepper->planes; plane++) {
            uint64_t *rows = lif_tile_rows(field, tile, plane);
            for (unsigned y = 0; y < LIF_TILE_ROWS; y++)
                rows[y] &= row_of(inside, y);
        }
    }
}

/* ---- Copying the edges ----------------------------------------------------------------------- */

typedef struct {
    lif_tiles *field;
    lif_box grid, reach; /* the grid, and the grid with its copied edges */
    unsigned plane;
} joiner;

static void put_copy(const joiner *job, lif_point cell)
{
    uint32_t tile = lif_box_holds(job->reach, cell) ? lif_tile_holding(job->field, cell) : 0;
    if (!tile)
        return;
    lif_point corner = lif_tile_corner(&job->field->tiles.items[tile]);
    lif_tile_rows(job->field, tile, job->plane)[cell.y - corner.y] |= (uint64_t)1
                                                                      << (cell.x - corner.x);
}

/* Where a coordinate along an edge lands on the edge opposite. `side` is -1 or 1. A twisted edge
 * shifts the way that Golly 3.3 runs it, which is not the way that its manual draws it. */
static int64_t along_edge(int64_t at, int64_t first, int64_t size, bool twist, int64_t shift,
                          int side)
{
    if (!twist && !shift)
        return at;
    int64_t offset = twist ? size - 1 - (at - first) - shift : at - first - side * shift;
    return first + (offset + size) % size;
}

static void copy_to_opposite_edges(const joiner *job, lif_point cell)
{
    lif_grid grid = job->field->grid;
    for (int down = -1; down <= 1; down++) {
        int64_t x = cell.x;
        if (down)
            x = along_edge(x, job->grid.left, grid.width, grid.twist_x, grid.shift_x, down);
        for (int across = -1; across <= 1; across++) {
            if ((!down && !across) || (down && !grid.height) || (across && !grid.width))
                continue;
            int64_t y = cell.y;
            if (across)
                y = along_edge(y, job->grid.top, grid.height, grid.twist_y, grid.shift_y, across);
            put_copy(job, (lif_point){x + across * (int64_t)grid.width,
                                      y + down * (int64_t)grid.height});
        }
    }
}

/* The top edge is joined to the left, and the bottom to the right. A corner meets itself. */
static void copy_around_sphere(const joiner *job, lif_point cell)
{
    int64_t first = job->grid.left;
    int64_t last = job->grid.right;
    for (int across = -1; across <= 1; across += 2) {
        int64_t edge = across < 0 ? first : last;
        if (cell.y == edge)
            put_copy(job, (lif_point){edge + across, cell.x});
        if (cell.x != edge)
            continue;
        put_copy(job, (lif_point){cell.y, edge + across});
        if (cell.y == first)
            put_copy(job, (lif_point){edge + across, first - 1});
        if (cell.y == last)
            put_copy(job, (lif_point){edge + across, last + 1});
    }
}

static void copy_edge_cells(joiner *job, uint32_t tile, unsigned depth)
{
    lif_tiles *field = job->field;
    lif_point corner = lif_tile_corner(&field->tiles.items[tile]);
    overlap inside = overlap_with(&field->tiles.items[tile], job->grid, 0);
    overlap inland = overlap_with(&field->tiles.items[tile], job->grid, depth);
    for (job->plane = 0; job->plane < field->stepper->planes; job->plane++)
        for (unsigned y = LIF_TILE_MARGIN; y < LIF_TILE_MARGIN + LIF_CORE_HEIGHT; y++) {
            uint64_t edge = row_of(inside, y) & ~row_of(inland, y) & LIF_CORE_BITS;
            for (edge &= lif_tile_rows(field, tile, job->plane)[y]; edge; edge &= edge - 1) {
                lif_point cell = {corner.x + lif_first_bit(edge), corner.y + y};
                if (field->grid.kind == 'S')
                    copy_around_sphere(job, cell);
                else
                    copy_to_opposite_edges(job, cell);
            }
        }
}

void lif_join_edges(lif_tiles *field)
{
    unsigned depth = lif_longest_pass(field->grid);
    int64_t across = field->grid.width ? depth : 0;
    int64_t down = field->grid.height ? depth : 0;
    lif_box grid = lif_grid_box(field->grid);
    joiner job = {field,
                  grid,
                  {grid.left - across, grid.top - down, grid.right + across, grid.bottom + down},
                  0};
    if (field->grid.kind != 'P')
        for (size_t i = 0, count = field->rim.count; i < count; i++)
            copy_edge_cells(&job, field->rim.items[i], depth);

    /* A tile on the rim cannot tell from its own changes whether the copies have changed. */
    for (size_t i = 0; i < field->rim.count; i++) {
        field->awake.items[field->rim.items[i]] = LIF_CORE_SLATS;
        lif_pick_tile_kernel()->rouse(field, field->rim.items[i]);
    }
}
