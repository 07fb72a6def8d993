#include "input/analysis.h"

#include "base/lazy.h"
#include "base/terminal.h"
#include "lifscope.h"

#include <errno.h>
#include <inttypes.h>

struct digest sha256_of(const struct document *document)
{
    struct digest digest = {0};
    const struct blob *stored = document->entry->stored;
    if (!stored)
        return digest;
    struct sha256_ctx state;
    uint8_t sum[SHA256_DIGEST_SIZE];
    LAZY(LIBNETTLE, nettle_sha256_init)(&state);
    LAZY(LIBNETTLE, nettle_sha256_update)(&state, stored->size, stored->bytes);
    LAZY(LIBNETTLE, nettle_sha256_digest)(&state, sizeof sum, sum);
    if (!blob_lost_bytes(stored))
        LAZY(LIBNETTLE, nettle_base16_encode_update)(digest.digits, sizeof sum, sum);
    return digest;
}

struct digest fingerprint_of(struct document *document)
{
    struct digest digest = {0};
    if (document->facts.status != LIF_STATUS_OK || document->facts.empty)
        return digest;
    lif_host host = document_host(document, NULL);
    lif_count value;
    if (lif_fingerprint(document->pattern, &host, &value) == LIF_OK)
        snprintf(digest.digits, sizeof digest.digits, "%016" PRIx64 "%016" PRIx64, value.high,
                 value.low);
    else
        document_refuse(document, note_for_error(ENOMEM));
    return digest;
}

lif_result identify(const struct document *document, lif_identity *identity, const char *label)
{
    lif_identify_options options = {.host = host_for_running(document_host(document, label)),
                                    .rule = document->settings->given[OPTION_RULE],
                                    .budget = document->settings->number[OPTION_BUDGET]};
    lif_result result = lif_identify(document->pattern, &options, identity);
    if (label)
        progress_clear();
    return result;
}

lif_note note_for_run(lif_result result, lif_severity severity, const char *message)
{
    const char *code = result == LIF_STOPPED      ? "interrupted"
                       : result == LIF_NO_MEMORY  ? "memory-limit"
                       : result == LIF_OVER_LIMIT ? "run-limit"
                                                  : "cannot-run";
    return make_note(code, severity, "%s", message);
}

int refuse_to_run(struct document *document, lif_result result, const char *message)
{
    document_refuse(document, note_for_run(result, LIF_ERROR, message));
    return result == LIF_BAD_ARGUMENT ? EXIT_USAGE : EXIT_FAILED;
}
