/* Life 1.06: a version line, then the coordinates of one live cell on each line. */
#include "format/codec.h"
#include "format/life_lines.h"

static bool probe(lif_reader *reader)
{
    lif_span version;
    return lif_find_life_version(reader, &version);
}

const lif_codec lif_codec_life106 = {
    .format = {"life106", "Life 1.06", ".lif", true},
    .probe = probe,
    .state_size = sizeof(lif_life_state),
    .step = lif_step_life,
    .finish = lif_finish_life,
};
