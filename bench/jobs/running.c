#include "common.h"

#define BOSCO "R5,C0,M1,S34..58,B34..45,NM"

static SOUP(torus, 2048.0, .torus = true);
static SOUP(high_life, 1024.0, .rule = "B36/S23");
static SOUP(isotropic, 1024.0, .rule = "B3/S2-i34q");
static SOUP(long_isotropic, 1024.0, .rule = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8");
static SOUP(von_neumann, 512.0, .rule = "B2/S013V");
static SOUP(hexagonal, 512.0, .rule = "B2/S34H");
static SOUP(strobing, 512.0, .rule = "B017/S01");
static SOUP(exploding, 128.0, .rule = "B34/S34");
static SOUP(maze, 128.0, .rule = "B3/S12345");
static SOUP(history, 256.0, .rule = "LifeHistory");
static SOUP(klein, 256.0, .rule = "B3/S23:K256*,256");
static SOUP(
    mapped, 512.0,
    .rule = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAA"
            "AAAQ");
static SOUP(odd_isotropic, 1100.0, .rule = "B3/S2-i34q");
static SOUP(bosco_torus, 1024.0, .rule = BOSCO, .torus = true, .density = 0.5);
static SOUP(bosco, 1024.0, .rule = BOSCO, .density = 0.5);
static SOUP(circular, 1024.0, .rule = "R7,C0,M1,S50..85,B50..66,NC", .density = 0.5);
static SOUP(diamond, 1024.0, .rule = "R7,C0,M1,S32..54,B32..42,NN", .density = 0.5);
static const source gas = {.golly_path = "Other-Rules/HPP-demo.rle"};
static const source primes = {.golly_path = "WireWorld/primes.mc"};
static const source devore = {.golly_path = "Self-Rep/Devore/Devore-rep.rle"};
static const source evoloop = {.golly_path = "Loops/Evoloop.rle"};
static const source loops = {.golly_path = "Loops/Langtons-Loops.rle"};
static const source tempesti = {.golly_path = "Loops/Tempesti-Loop.rle"};
static const source board = {.golly_path = "WireWorld/NickGardner.mcl"};
static const source bug = {.golly_path = "Larger-than-Life/R500-alien-bug.rle"};
static const source lidka = {"lidka.rle",
                             .text = "x = 9, y = 15\nbo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!\n"};
static const source turing = {.golly_path = "Life/Signal-Circuitry/Turing-Machine-3-state.rle"};
static const source galaxy = {.golly_path = "HashLife/metapixel-galaxy.mc.gz"};
static const source novelty = {.golly_path = "HashLife/unlimited-novelty.mc"};
static const source dots = {.golly_path = "HashLife/gotts-dots.mc"};
static const source propagator = {.golly_path = "HashLife/linear-propagator-p237228340.mc.gz"};

#define RUN(generations) "lifscope run --json IN -g " #generations
#define BY(algorithm, generations)                                                                 \
    "bgolly -a " #algorithm " -m " #generations " -i " #generations " IN"
#define STEP(algorithm, generations) RUN(generations), BY(algorithm, generations)
#define LARGER(generations) STEP(LARGER, generations)
#define JUMP(generations) RUN(generations), "bgolly -a HashLife -m " #generations " IN"

static const job jobs[] = {
    {"soup 1024²", &soup, "rle", STEP(QuickLife, 1000), .target = 9},
    {"soup 4096²", &field, "rle", STEP(QuickLife, 1000), .target = 15},
    {"soup 4096², on one core", &field, "rle", RUN(1000) " --jobs=1", BY(QuickLife, 1000),
     .target = 2},
    {"soup on a 2048² torus", &torus, "rle", STEP(QuickLife, 1000), .target = 100},
    {"soup 1024², B36/S23", &high_life, "rle", STEP(QuickLife, 1000), .target = 6},
    {"soup 1024², B3/S2-i34q", &isotropic, "rle", STEP(QuickLife, 1000), .target = 3},
    {"soup 1100², B3/S2-i34q", &odd_isotropic, "rle", STEP(QuickLife, 1000), .target = 3},
    {"soup 1024², a long isotropic rule", &long_isotropic, "rle", STEP(QuickLife, 1000),
     .target = 3},
    {"soup 1024², Generations 345/2/4", &star_wars, "rle", STEP(Generations, 1000), .target = 40},
    {"soup 512², B2/S013V", &von_neumann, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 512², B2/S34H", &hexagonal, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 512², B017/S01", &strobing, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 512², MAP", &mapped, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 128², B34/S34, to 6,000", &exploding, "rle", STEP(QuickLife, 6000), .target = 2},
    {"soup 256², LifeHistory", &history, "rle", STEP(RuleLoader, 1000), .target = 2},
    {"soup on a 256² Klein bottle", &klein, "rle", STEP(QuickLife, 1000), .target = 2},
    {"soup 128² to 2^24", &small_soup, "rle", JUMP(16777216), .target = 2},
    {"Lidka to 30,000", &lidka, NULL, STEP(QuickLife, 30000), 5, .expected = "1623"},
    {"breeder to 2^40", &breeder, NULL, JUMP(1099511627776), 2,
     .expected = "1574122161887697318401"},
    {"Turing-Machine-3-state to 2^30", &turing, NULL, JUMP(1073741824), 2, .expected = "36606"},
    {"metapixel-galaxy to 2^22", &galaxy, NULL, JUMP(4194304), 2, .expected = "6138530"},
    {"unlimited-novelty to 2^18", &novelty, NULL, JUMP(262144), 20, .expected = "1066698"},
    {"gotts-dots to 2^30", &dots, NULL, JUMP(1073741824), 8, .expected = "1686274611"},
    {"metacatacryst to 2^30", &catacryst, NULL, JUMP(1073741824), 6, .expected = "6493591742"},
    {"hexadecimal to 2^18", &hexadecimal, NULL, JUMP(262144), 6, .expected = "2911002"},
    {"linear-propagator to 2^22", &propagator, NULL, JUMP(4194304), 5, .expected = "290152"},
    {"Bosco's rule on a 1024² torus", &bosco_torus, "rle", LARGER(500), .target = 12},
    {"Bosco's rule on a 1024² torus, on one core", &bosco_torus, "rle", RUN(500) " --jobs=1",
     BY(LARGER, 500), .target = 2},
    {"soup 1024², Bosco's rule", &bosco, "rle", LARGER(500), .target = 25},
    {"soup 1024², range 7, circular", &circular, "rle", LARGER(500), .target = 25},
    {"soup 1024², range 7, von Neumann", &diamond, "rle", LARGER(500), .target = 25},
    {"R500-alien-bug to 20", &bug, NULL, LARGER(20), .target = 2},
    {"HPP-demo to 2,048", &gas, NULL, STEP(RuleLoader, 2048), 20, .expected = "61621"},
    {"WireWorld primes to 2^20", &primes, NULL, STEP(RuleLoader, 1048576), 2, .expected = "62037"},
    {"Devore-rep to 2^20", &devore, NULL, STEP(RuleLoader, 1048576), 2, .expected = "130923"},
    {"Evoloop to 8,192", &evoloop, NULL, STEP(RuleLoader, 8192), 2, .expected = "72638"},
    {"Langtons-Loops to 16,384", &loops, NULL, STEP(RuleLoader, 16384), 2, .expected = "1818741"},
    {"Tempesti-Loop to 2,048", &tempesti, NULL, STEP(RuleLoader, 2048), 2, .expected = "24226"},
    {"WireWorld NickGardner, on a board, to 65,536", &board, NULL, RUN(65536),
     "bgolly -q -q -a RuleLoader -m 65536 -i 65536 IN", .target = 2},
    {"linear-propagator to 2^24, whose streams pass", &propagator, NULL, JUMP(16777216),
     .target = 5},
    {"metacatacryst to 2^30 in 32 MB", &catacryst, NULL, RUN(1073741824) " --max-memory=32M",
     .expected = "6493591742"},
};

const section running = {"run", "bgolly", jobs, LENGTH(jobs), false};

#define AGAINST(engine, generations)                                                               \
    RUN(generations), RUN(generations) " --engine=" #engine, .target = 1 / 1.5

static const job choices[] = {
    {"soup 1024², against tiles", &soup, "rle", AGAINST(tiles, 1000)},
    {"soup 128² to 2^16, against tiles", &small_soup, "rle", AGAINST(tiles, 65536)},
    {"soup 128² to 2^16, against hashlife", &small_soup, "rle", AGAINST(hashlife, 65536)},
    {"soup 128² to 2^24, against hashlife", &small_soup, "rle", AGAINST(hashlife, 16777216)},
    {"B34/S34 to 10,000, against tiles", &exploding, "rle", AGAINST(tiles, 10000)},
    {"a maze to 20,000, against tiles", &maze, "rle", AGAINST(tiles, 20000)},
    {"Lidka to 30,000, against tiles", &lidka, NULL, AGAINST(tiles, 30000)},
    {"Lidka to 30,000, against hashlife", &lidka, NULL, AGAINST(hashlife, 30000)},
    {"breeder to 2^40, against hashlife", &breeder, NULL, AGAINST(hashlife, 1099511627776)},
    {"metacatacryst to 2^30, against hashlife", &catacryst, NULL, AGAINST(hashlife, 1073741824)},
};

const section choosing = {"choice of engine", "forced", choices, LENGTH(choices), false};
