/* Life 1.05: a version line, then blocks of "." and "*" rows, each placed by a "#P" line. */
#include "format/codec.h"
#include "format/life_lines.h"

static bool probe(lif_reader *reader)
{
    lif_span version;
    return lif_find_life_version(reader, &version) &&
           !lif_starts_with(&reader->input, version.start, "1.06");
}

const lif_codec lif_codec_life105 = {
    .format = {"life105", "Life 1.05", ".lif", true},
    .probe = probe,
    .state_size = sizeof(lif_life_state),
    .step = lif_step_life,
    .finish = lif_finish_life,
};
