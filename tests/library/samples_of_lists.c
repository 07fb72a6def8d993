/* Cells by their coordinates: other programs' lists, CSV and JSON. */
#include "samples.h"

#define OPENING "{\"rule\":\"B3/S23\",\"cells\":["
#define PAIRS "1 0\n2 1\n0 2\n1 2\n2 2\n"

const sample list_samples[] = {
    /* Other programs' lists */
    {"(0, 0)\n(1, 0)\n(0, 1)\n(2, 1)\n(1, 2)\n", "list; " BOAT "; placed; guessed-layout 1:2"},
    {"[[0,0],[1,0],[0,1],[2,1],[1,2]]", "list; " BOAT "; placed; guessed-layout 1:3"},
    {"-0.1e+01 1.0e+01\n0.0e+00 1.0e+01\n\"1\",\"10\"\n",
     "list; -1,10 0,10 1,10; placed; guessed-layout 1:1"},
    {"# bar\n-1,0\n0,0\n# its end\n1;0\n",
     "list; -1,0 0,0 1,0; placed; # bar; # its end; guessed-layout 2:1"},
    {"x,y\n1,5\n2,5\n3,5\n", "list; 1,5 2,5 3,5; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"12 12\n4 4\n9 5\n", "list; 4,4 9,5; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"3\n4 4\n4 5\n4 6\nA blinker\n",
     "list; 4,4 4,5 4,6; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"12 12\n4 4\n", "noversion; 4,4 12,12; placed", .format = "noversion"},
    {"5 5\n4 4\n1 1\n", "noversion; 1,1 4,4 5,5; placed; maybe-size 1:1"},
    {"5 5\n5 1\n", "noversion; 5,1 5,5; placed"},
    {"#R 23/36\n9 9\n1 1\n", "noversion; 1,1 9,9; placed; rule B36/S23"},
    {"Cells:\n9,9\n1,1\n", "list; 1,1 9,9; placed; skipped-line 1:1; guessed-layout 2:1",
     .skip_lines = 1},
    {"1,1\n2,2 3\n", "damaged list; 1,1; placed; unexpected-byte 2:5", .format = "list"},

    /* A first pair that may be no cell */
    {"3 3\n" PAIRS, "list; " GLIDER "; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"3 3\n2 1\n3 2\n1 3\n2 3\n3 3\n",
     "list; 2,1 3,2 1,3 2,3 3,3; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"3 3\n2 1\n1 2\n3 2\n2 3\n", "noversion; 2,1 1,2 3,2 2,3 3,3; placed; maybe-size 1:1"},
    {"4 9\n6 1\n7 1\n8 1\n", "list; 6,1 7,1 8,1; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"9.0 9.0\n4.0 4.0\n", "list; 4,4; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"3 2\n7 0\n8 0\n9 0\n", "list; 7,0 8,0 9,0; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"3 2\n2 1\n3 1\n4 1\n", "noversion; 2,1 3,1 4,1 3,2; placed; maybe-size 1:1"},
    {"0,1\n4,4\n5,4\n6,4\n", "list; 4,4 5,4 6,4; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"0,1\n0,1\n1,1\n2,1\n", "list; 0,1 1,1 2,1; placed; guessed-size 1:1; guessed-layout 2:1"},
    {"0,1\n1,1\n2,1\n", "list; 0,1 1,1 2,1; placed; guessed-layout 1:1; maybe-size 1:1"},
    {"0 1\n1 1\n2 1\n", "noversion; 0,1 1,1 2,1; placed"},
    {"2 2\n1 2\n2 1\n1 1\n", "noversion; 1,1 2,1 1,2 2,2; placed"},
    {"3 0\n0 1\n1 1\n1 2\n", "noversion; 3,0 0,1 1,1 1,2; placed"},

    /* A last pair that may be no cell */
    {PAIRS "-1 -1\n", "list; " GLIDER "; placed; guessed-layout 1:1; guessed-end 6:1"},
    {"0,0\r\n1,0\r\n -1,-1\r\n# end\r\n\x1A",
     "list; 0,0 1,0; placed; # end; guessed-layout 1:1; guessed-end 3:2"},
    {"3 3\n" PAIRS "999 999",
     "list; " GLIDER "; placed; guessed-size 1:1; guessed-layout 2:1; guessed-end 7:1"},
    {"4 4\n5 4\n0 0\n", "noversion; 0,0 4,4 5,4; placed; maybe-end 3:1"},
    {PAIRS "0 0\n", "noversion; 0,0 " GLIDER "; placed; maybe-end 6:1"},
    {"-1 4\n0 4\n-1 -1\n", "noversion; -1,-1 -1,4 0,4; placed; maybe-end 3:1"},
    {"-2 -2\n-1 -2\n-2 -1\n-1 -1\n", "noversion; -2,-2 -1,-2 -2,-1 -1,-1; placed"},
    {"98 98\n99 99\n", "noversion; 98,98 99,99; placed"},
    {"4 4\n-1 -1\n", "noversion; -1,-1 4,4; placed", .format = "noversion"},
    {"#Life 1.06\n4 4\n-1 -1\n", "life106; -1,-1 4,4; placed"},

    /* CSV */
    {"x,y,state\n-1,0,1\n0,0,2\n5,5,0\n", "csv; -1,0 0,0:2; placed; state-beyond-rule 3:1"},
    {"\"X\";\"Y\";\"State\"\r\n\"1\";\"2\";\"1\"\r\n\r\n", "csv; 1,2; placed"},
    {"Saved today\n,state,note,y,x,\n0,2,\"a, b\",5.0,-1.2e+01,\n,,,,\n",
     "csv; -12,5:2; placed; title 1:1; unknown-key 2:8; state-beyond-rule 3:1"},
    {"x,y,state\n1,1,1\n1,1.5,1\n", "damaged csv; 1,1; placed; unexpected-byte 3:4"},
    {"x,y,state\n", "csv; 0 cells; placed"},
    {"x,y,state\n1,1,1\n1,1,1\n", "csv; 1,1; placed"},
    {"x,y,state\n1,1,1\n1,1,2\n", "refused; repeated-cell 3:1"},
    {"x,y,state\n1,1,1\n2,1,256\n", "damaged csv; 1,1; placed; bad-state 3:1"},
    {"x,y,state\n1,1,1\n2,1\n", "damaged csv; 1,1; placed; unexpected-byte 3:4"},
    {"x,y,state\n1,1,1\nx,y,state\n2,1,1\n", "csv; 1,1; placed; several-patterns 3:1"},

    /* JSON */
    {"{\"cells\":[[0,0,2]],\"rule\":\"B3/S23\"}",
     "json; 0,0:2; placed; rule B3/S23; state-beyond-rule 1:11"},
    {"{\"rule\":\"/2/3\",\"generation\":7,\"cells\":[[-1,0,1],[0,0,2]]}",
     "json; -1,0 0,0:2; placed; rule /2/3; generation 7"},
    {"{\n  \"cells\": [\n    [\n      1,\n      2\n    ]\n  ],\n  \"rule\": \"B36\\/S23\",\n"
     "  \"generation\": null\n}\n",
     "json; 1,2; placed; rule B36/S23"},
    {OPENING "]}", "json; 0 cells; placed; rule B3/S23"},
    {OPENING "[1,2]],\"by\":{\"a\":[1,\"]\\\"\"]},\"n\":2}",
     "json; 1,2; placed; rule B3/S23; unknown-key 1:34"},
    {"{\"cells\":[[1,2]]}", "json; 1,2; placed; guessed-layout 1:1"},
    {OPENING "[1,2],[3,4", "damaged json; 1,2; placed; rule B3/S23; cut-short 1:37"},
    {OPENING "[1,2],", "damaged json; 1,2; placed; rule B3/S23; cut-short 1:33"},
    {OPENING "[1,2],[1.5,2]]}", "damaged json; 1,2; placed; rule B3/S23; unexpected-byte 1:35"},
    {OPENING "[1,2]]}\n" OPENING "]}\n", "json; 1,2; placed; rule B3/S23; several-patterns 2:1"},
    {0},
};
