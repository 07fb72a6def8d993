/* A rule as bitwise logic, for the kernel to apply to many cells at once. */
#ifndef LIF_ENGINE_STEP_LOGIC_H
#define LIF_ENGINE_STEP_LOGIC_H

#include "rule/rule.h"

enum {
    LIF_MOST_ROWS = 64, /* in a strip */
    LIF_BLOCK_ROWS = 8, /* a program is applied to this many rows in one go */

    /* The rows that one plane takes in the kernel: a block may run on past the last. */
    LIF_PLANE_VECTORS = LIF_MOST_ROWS + LIF_BLOCK_ROWS + 2,

    LIF_MAX_GATES = 256 /* a full decision tree needs no more */
};

/* The signals that a program reads, by their places in one array of rows. All count from the row
 * that is being worked out. An input is a whole plane. What a program stores lasts only for a
 * block, so those places may overlap from one block to the next. */
enum {
    LIF_SIGNAL_WEST = 0,
    LIF_SIGNAL_MIDDLE = LIF_SIGNAL_WEST + LIF_PLANE_VECTORS,
    LIF_SIGNAL_EAST = LIF_SIGNAL_MIDDLE + LIF_PLANE_VECTORS,
    LIF_SIGNAL_COUNT = LIF_SIGNAL_EAST + LIF_PLANE_VECTORS, /* its four bits, the lowest first */
    LIF_SIGNAL_STORED = LIF_SIGNAL_COUNT + 4 * LIF_PLANE_VECTORS
};

/* What an instruction makes of the value so far, v, and its signals a and b. */
typedef enum {
    LIF_OP_LOAD,        /* a */
    LIF_OP_LOAD_NOT,    /* not a */
    LIF_OP_AND,         /* v and a */
    LIF_OP_AND_NOT,     /* v and not a */
    LIF_OP_OR,          /* v or a */
    LIF_OP_OR_NOT,      /* v or not a */
    LIF_OP_XOR,         /* v xor a */
    LIF_OP_TAKE_IF,     /* a ? b : v */
    LIF_OP_TAKE_UNLESS, /* a ? v : b */
    LIF_OP_STORE        /* v, which is also kept as a */
} lif_operation;

typedef struct {
    uint16_t operation, a, b;
} lif_instruction;

/* A program starts with the value 0, and ends with the cells that live. */
typedef struct {
    lif_transitions transitions;
    bool is_life;                  /* B3/S23 has code of its own, and no program */
    bool is_looked_up;             /* the table below is used in place of a program */
    bool reads_count, reads_sides; /* which inputs it needs */
    unsigned length;
    unsigned stored; /* how many signals it stores */
    unsigned cost;   /* in vector operations for each row */
    lif_instruction program[3 * LIF_MAX_GATES + 1];

    /* By the three cells above and then the three below, a bit for each value of the three between.
     * The west one of each three is its lowest bit. */
    uint8_t table[64];
} lif_circuit;

void lif_compile_circuit(const lif_transitions *transitions, lif_neighbourhood neighbourhood,
                         lif_circuit *circuit);

#endif
