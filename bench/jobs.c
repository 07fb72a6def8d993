#include "jobs.h"

/* ---- Sources --------------------------------------------------------------------------------- */

static const source dense = {"dense", SHAPE_SQUARE, .area = 8192.0 * 8192};
static const source field = {"field", SHAPE_SQUARE, .area = 4096.0 * 4096};
static const source sparse = {"sparse", SHAPE_CLUSTERS, .area = 2e6 / 0.37};
static const source row = {"row", SHAPE_ROW, .area = 1e7};
static const source column = {"column", SHAPE_COLUMN, .area = 4e6};
static const source states = {"states", SHAPE_SQUARE, 4096.0 * 4096, .rule = "345/2/4"};

#define SOUP(id, side, ...)                                                                        \
    static const source id = {#id, SHAPE_SQUARE, (side) * (side), __VA_ARGS__}
SOUP(soup, 1024.0, .rule = NULL);
SOUP(small_soup, 128.0, .rule = NULL);
SOUP(torus, 2048.0, .torus = true);
SOUP(high_life, 1024.0, .rule = "B36/S23");
SOUP(isotropic, 1024.0, .rule = "B3/S2-i34q");
SOUP(star_wars, 1024.0, .rule = "345/2/4");
SOUP(von_neumann, 512.0, .rule = "B2/S013V");
SOUP(hexagonal, 512.0, .rule = "B2/S34H");
SOUP(strobing, 512.0, .rule = "B017/S01");
SOUP(history, 256.0, .rule = "LifeHistory");
SOUP(klein, 256.0, .rule = "B3/S23:K256*,256");
SOUP(mapped, 512.0,
     .rule = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAA"
             "AAAQ");
SOUP(collection, 48.0, .files = 30000);
SOUP(shelf, 48.0, .files = 3000);

static const source long_life = {"LONGLIFE.LIF", .text = "x x\r\nx x\r\nxxx\r\n"};
static const source glider = {"glider.rle", .text = "x = 3, y = 3\nbo$2bo$3o!\n"};
static const source pentomino = {"pentomino.rle", .text = "x = 3, y = 3\nb2o$2o$bo!\n"};
static const source lidka = {"lidka.rle",
                             .text = "x = 9, y = 15\nbo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!\n"};
static const source gun = {"gun.rle",
                           .text = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8b"
                                   "o5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n"};

static const source golly = {.golly_path = ""};
static const source breeder = {.golly_path = "Life/Breeders/breeder.lif"};
static const source turing = {.golly_path = "Life/Signal-Circuitry/Turing-Machine-3-state.rle"};
static const source galaxy = {.golly_path = "HashLife/metapixel-galaxy.mc.gz"};
static const source novelty = {.golly_path = "HashLife/unlimited-novelty.mc"};
static const source dots = {.golly_path = "HashLife/gotts-dots.mc"};
static const source catacryst = {.golly_path = "HashLife/metacatacryst.mc"};
static const source hexadecimal = {.golly_path = "HashLife/hexadecimal.mc.gz"};
static const source propagator = {.golly_path = "HashLife/linear-propagator-p237228340.mc.gz"};

/* ---- Jobs ------------------------------------------------------------------------------------ */

#define INFO "lifscope info --json IN"
#define LOAD "bgolly -m 0 -q -q IN"
#define LOAD_TREE "bgolly -a HashLife -m 0 -q -q IN"

static const job reading[] = {
    {"15-byte x grid", &long_life, NULL, INFO, LOAD, 1, .check = CHECK_TEXT,
     .expected = "\"population\":7,"},
    {"dense xgrid", &dense, "xgrid", INFO, LOAD, 25, .peer_format = "noversion"},
    {"dense bare grid", &dense, "noversion", INFO, LOAD, .target = 25},
    {"dense life105", &dense, "life105", INFO, LOAD, .target = 15},
    {"dense life106", &dense, "life106", INFO, LOAD, .target = 10},
    {"dense rle", &dense, "rle", INFO, LOAD, .target = 12},
    {"dense macrocell", &dense, "mc", INFO, LOAD_TREE, .target = 8},
    {"sparse rle", &sparse, "rle", INFO, LOAD, .target = 3},
    {"sparse life105", &sparse, "life105", INFO, LOAD, .target = 4},
    {"sparse life106", &sparse, "life106", INFO, LOAD, .target = 6},
    {"sparse macrocell", &sparse, "mc", INFO, LOAD_TREE, .target = 6},
    {"field grid", &field, "grid", INFO, LOAD, 2, .peer_format = "noversion"},
    {"field cells", &field, "cells", INFO, LOAD, .target = 2},
    {"field dblife", &field, "dblife", INFO, LOAD, .target = 2},
    {"field mcell", &field, "mcell", INFO, LOAD, .target = 2},
    {"field xlife", &field, "xlife", INFO, LOAD, 2, .peer_format = "life106"},
    {"field apgcode", &field, "apgcode", .line = INFO},
    {"field rle, gzip", &field, "rle.gz", INFO, LOAD, .target = 2},
    {"field rle, 4 states", &states, "states", INFO, "bgolly -a Generations -m 0 -q -q IN",
     .target = 2},
    {"field life106, shuffled", &field, "shuffled", INFO, LOAD, .target = 2},
    {"sparse life106, shuffled", &sparse, "shuffled", INFO, LOAD, .target = 2},
    {"sparse dblife", &sparse, "dblife", INFO, LOAD, .target = 2},
    {"sparse mcell", &sparse, "mcell", INFO, LOAD, .target = 2},
    {"row xgrid", &row, "xgrid", .line = INFO},
    {"row rle", &row, "rle", INFO, LOAD, .target = 2},
    {"row life106", &row, "life106", INFO, LOAD, .target = 2},
    {"column xgrid", &column, "xgrid", INFO, LOAD, 2, .peer_format = "noversion"},
    {"column rle", &column, "rle", INFO, LOAD, .target = 2},
    {"column life106", &column, "life106", INFO, LOAD, .target = 2},
};

#define TO(format) "lifscope convert IN OUT --to " format, .check = CHECK_WRITTEN
#define SAVE .peer = "bgolly -m 0 -q -q -o OUT.rle IN"
#define SAVE_TREE .peer = "bgolly -a HashLife -m 0 -q -q -o OUT.mc IN"

static const job converting[] = {
    {"dense to rle", &dense, "rle", TO("rle"), SAVE, .target = 10},
    {"dense to macrocell", &dense, "rle", TO("macrocell"), SAVE_TREE, .target = 10},
    {"sparse to rle", &sparse, "rle", TO("rle"), SAVE, .target = 2},
    {"sparse to macrocell", &sparse, "rle", TO("macrocell"), SAVE_TREE, .target = 2},
    {"row to rle", &row, "rle", TO("rle"), SAVE, .target = 2},
    {"column to rle", &column, "rle", TO("rle"), SAVE, .target = 2},
    {"field to rle, gzip", &field, "rle", "lifscope convert IN OUT.rle.gz",
     "bgolly -m 0 -q -q -o OUT.rle.gz IN", 2, .check = CHECK_WRITTEN},
    {"field to xgrid", &field, "rle", TO("xgrid")},
    {"field to noversion", &field, "rle", TO("noversion")},
    {"field to cells", &field, "rle", TO("cells")},
    {"field to life105", &field, "rle", TO("life105")},
    {"field to life106", &field, "rle", TO("life106")},
    {"field to mcell", &field, "rle", TO("mcell")},
    {"field to rle, 4 states", &states, "states", TO("rle")},
    {"sparse to life105", &sparse, "rle", TO("life105")},
    {"sparse to life106", &sparse, "rle", TO("life106")},
    {"sparse to mcell", &sparse, "rle", TO("mcell")},
};

#define SHOW "lifscope show IN", .check = CHECK_SHOWN
#define ASK_CELL "lifscope bytes --json CELL IN", .check = CHECK_TEXT, .expected = "[{\"offset\""
#define PNG "lifscope render IN -o OUT.png", .check = CHECK_FILE_TEXT, .expected = "IEND"
#define SVG "lifscope render IN -o OUT.svg", .check = CHECK_FILE_TEXT, .expected = "z\"/>\n</g>"

static const job looking[] = {
    {"show dense", &dense, "rle", SHOW},
    {"show sparse", &sparse, "rle", SHOW},
    {"show row", &row, "rle", SHOW},
    {"show column", &column, "rle", SHOW},
    {"bytes --cell, dense xgrid", &dense, "xgrid", ASK_CELL},
    {"bytes --cell, dense rle", &dense, "rle", ASK_CELL},
    {"bytes --cell, sparse life105", &sparse, "life105", ASK_CELL},
    {"bytes --cell, field shuffled", &field, "shuffled", ASK_CELL},
    {"bytes --cell, row rle", &row, "rle", ASK_CELL},
    {"bytes --offset, dense rle", &dense, "rle", "lifscope bytes --json --offset=60 IN",
     .check = CHECK_TEXT, .expected = "\"role\""},
    {"bytes, soup rle", &soup, "rle", "lifscope bytes IN", .check = CHECK_TEXT,
     .expected = "Meaning"},
    {"render png, dense", &dense, "rle", PNG},
    {"render png, sparse", &sparse, "rle", PNG},
    {"render svg, dense", &dense, "rle", SVG},
    {"render svg, sparse", &sparse, "rle", SVG},
    {"render gif, gun", &gun, NULL, "lifscope render IN -o OUT.gif", .check = CHECK_FILE_TEXT,
     .expected = "NETSCAPE2.0"},
};

#define RUN(generations) "lifscope run --json IN -g " #generations
#define STEP(algorithm, generations)                                                               \
    RUN(generations), "bgolly -a " #algorithm " -m " #generations " -i " #generations " IN"
#define JUMP(generations) RUN(generations), "bgolly -a HashLife -m " #generations " IN"

static const job running[] = {
    {"soup 1024²", &soup, "rle", STEP(QuickLife, 1000), .target = 4},
    {"soup 4096²", &field, "rle", STEP(QuickLife, 1000), .target = 8},
    {"soup on a 2048² torus", &torus, "rle", STEP(QuickLife, 1000), .target = 12},
    {"soup 1024², B36/S23", &high_life, "rle", STEP(QuickLife, 1000), .target = 4},
    {"soup 1024², B3/S2-i34q", &isotropic, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 1024², Generations 345/2/4", &star_wars, "rle", STEP(Generations, 1000), .target = 20},
    {"soup 512², B2/S013V", &von_neumann, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 512², B2/S34H", &hexagonal, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 512², B017/S01", &strobing, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 512², MAP", &mapped, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 256², LifeHistory", &history, "rle", STEP(RuleLoader, 1000), .target = 2},
    {"soup on a 256² Klein bottle", &klein, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 128² to 2^24", &small_soup, "rle", JUMP(16777216), .target = 2},
    {"Lidka to 30,000", &lidka, NULL, STEP(QuickLife, 30000), 4, .expected = "1623"},
    {"breeder to 2^40", &breeder, NULL, JUMP(1099511627776), 2,
     .expected = "1574122161887697318401"},
    {"Turing-Machine-3-state to 2^30", &turing, NULL, JUMP(1073741824), 2, .expected = "36606"},
    {"metapixel-galaxy to 2^22", &galaxy, NULL, JUMP(4194304), 2, .expected = "6138530"},
    {"unlimited-novelty to 2^18", &novelty, NULL, JUMP(262144), 11.5, .expected = "1066698"},
    {"gotts-dots to 2^30", &dots, NULL, JUMP(1073741824), 6.5, .expected = "1686274611"},
    {"metacatacryst to 2^30", &catacryst, NULL, JUMP(1073741824), 4.5, .expected = "6493591742"},
    {"hexadecimal to 2^18", &hexadecimal, NULL, JUMP(262144), 6, .expected = "2911002"},
    {"linear-propagator to 2^22", &propagator, NULL, JUMP(4194304), 4.5, .expected = "290152"},
    {"metacatacryst to 2^30 in 32 MB", &catacryst, NULL, RUN(1073741824) " --max-memory=32M",
     .expected = "6493591742"},
};

#define AGAINST(engine, generations)                                                               \
    RUN(generations), RUN(generations) " --engine=" #engine, .target = 1 / 1.5

static const job choosing[] = {
    {"soup 1024², against tiles", &soup, "rle", AGAINST(tiles, 1000)},
    {"soup 128² to 2^16, against tiles", &small_soup, "rle", AGAINST(tiles, 65536)},
    {"soup 128² to 2^16, against hashlife", &small_soup, "rle", AGAINST(hashlife, 65536)},
    {"soup 128² to 2^24, against hashlife", &small_soup, "rle", AGAINST(hashlife, 16777216)},
    {"Lidka to 30,000, against tiles", &lidka, NULL, AGAINST(tiles, 30000)},
    {"Lidka to 30,000, against hashlife", &lidka, NULL, AGAINST(hashlife, 30000)},
    {"breeder to 2^40, against hashlife", &breeder, NULL, AGAINST(hashlife, 1099511627776)},
    {"metacatacryst to 2^30, against hashlife", &catacryst, NULL, AGAINST(hashlife, 1073741824)},
};

#define IS(kind)                                                                                   \
    "lifscope identify --json IN", .check = CHECK_TEXT, .expected = "\"kind\":\"" kind "\""

static const job identifying[] = {
    {"glider", &glider, NULL, IS("spaceship")},
    {"glider gun", &gun, NULL, IS("linear-growth")},
    {"R-pentomino", &pentomino, NULL, IS("settles")},
    {"soup 128²", &small_soup, "rle", IS("settles")},
    {"breeder", &breeder, NULL, IS("unknown")},
};

static const job collecting[] = {
    {"info, Golly's collection", &golly, NULL, "lifscope info --json FILES",
     "bgolly -m 0 -q -q FILE", .target = 15},
    {"info, 30,000 files in folders", &collection, "folder", .line = INFO},
    {"info, 30,000 files in a zip", &collection, "zip", .line = INFO},
    {"info, 3,000 files in a tar", &shelf, "gnutar", .line = INFO},
    {"info, 3,000 files in a 7z", &shelf, "7zip", .line = INFO},
    {"info --sha256, 30,000 files", &collection, "zip", .line = INFO " --sha256"},
    {"duplicates, 30,000 files", &collection, "zip", "lifscope duplicates IN", .check = CHECK_TEXT,
     .expected = "00009.lif"},
    {"convert, 3,000 files", &shelf, "zip", TO("rle")},
    {"catalog, 30,000 files", &collection, "zip", "lifscope catalog IN -o OUT.html",
     .check = CHECK_FILE_TEXT, .expected = "00009.lif"},
};

#define CALL(name) .line = "lifscope-calls " name " IN"

static const job calling[] = {
    {"lif_read, dense rle", &dense, "rle", CALL("read")},
    {"lif_read, sparse life106", &sparse, "life106", CALL("read")},
    {"lif_write, dense rle", &dense, "rle", CALL("write")},
    {"lif_write_text, dense", &dense, "rle", CALL("text")},
    {"lif_write_text, column", &column, "rle", CALL("text")},
    {"lif_draw, 10 screens, dense", &dense, "rle", CALL("draw")},
    {"lif_draw, 10 screens, sparse", &sparse, "rle", CALL("draw")},
    {"lif_draw_picture, field", &field, "rle", CALL("picture")},
    {"100 links and back, dense xgrid", &dense, "xgrid", CALL("link")},
    {"100 links and back, dense rle", &dense, "rle", CALL("link")},
    {"100 links and back, sparse life105", &sparse, "life105", CALL("link")},
    {"100 links and back, sparse macrocell", &sparse, "mc", CALL("link")},
    {"100 links and back, field shuffled", &field, "shuffled", CALL("link")},
    {"100 links and back, row rle", &row, "rle", CALL("link")},
    {"100 screens of lines, dense rle", &dense, "rle", CALL("lines")},
    {"100 screens of lines, row xgrid", &row, "xgrid", CALL("lines")},
    {"100 frames of a run, soup", &soup, "rle", CALL("frames")},
};

/* These lines are for page.ts. */
static const job browsing[] = {
    {"open dense xgrid", &dense, "xgrid", .line = "open"},
    {"open dense rle", &dense, "rle", .line = "open"},
    {"open dense life106", &dense, "life106", .line = "open"},
    {"open dense macrocell", &dense, "mc", .line = "open"},
    {"open dense rle, gzip", &dense, "rle.gz", .line = "open"},
    {"open sparse life106", &sparse, "life106", .line = "open"},
    {"open row rle", &row, "rle", .line = "open"},
    {"run soup 1024²", &soup, "rle", .line = "run 10000"},
    {"run soup 4096²", &field, "rle", .line = "run 1000"},
    {"run Generations 345/2/4", &star_wars, "rle", .line = "run 1000"},
    {"run metacatacryst", &catacryst, .line = "run 2^30"},
    {"run hexadecimal", &hexadecimal, .line = "run 2^18"},
    {"dense xgrid", &dense, "xgrid", .line = "handle"},
    {"dense rle", &dense, "rle", .line = "handle"},
    {"sparse macrocell", &sparse, "mc", .line = "handle"},
    {"field shuffled", &field, "shuffled", .line = "handle"},
    {"gallery of 3,000 files: scroll", &shelf, "zip", .line = "scroll"},
    {"gallery of 30,000 files: scroll", &collection, "zip", .line = "scroll"},
};

static const section sections[] = {
    {"info", "bgolly", reading, LENGTH(reading), true},
    {"convert", "bgolly", converting, LENGTH(converting), true},
    {"show, bytes and render", NULL, looking, LENGTH(looking), true},
    {"run", "bgolly", running, LENGTH(running), false},
    {"choice of engine", "forced", choosing, LENGTH(choosing), false},
    {"identify", NULL, identifying, LENGTH(identifying), false},
    {"collections", "bgolly", collecting, LENGTH(collecting), false},
    {"library", NULL, calling, LENGTH(calling), false},
    {"page", NULL, browsing, LENGTH(browsing), false},
};

const section *section_at(size_t index)
{
    return index < LENGTH(sections) ? &sections[index] : NULL;
}
