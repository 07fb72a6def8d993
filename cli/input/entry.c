#include "input/entry.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void entry_free(struct file_entry *entry)
{
    free(entry->path);
    blob_release(entry->stored);
    blob_release(entry->archive);
    *entry = (struct file_entry){0};
}

lif_note make_note(const char *code, lif_severity severity, const char *format, ...)
{
    lif_note note = {.code = code, .severity = severity, .count = 1};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    return note;
}

lif_note note_for_error(int error)
{
    if (error == EFBIG)
        return make_note("input-limit", LIF_ERROR, "It holds more than the limit of 2 GiB.");
    if (error == ENOMEM)
        return make_note("memory-limit", LIF_ERROR,
                         "It needs more than the memory limit allows (see --max-memory).");
    if (error == ELOOP)
        return make_note("link-loop", LIF_ERROR, "It is a symbolic link that leads in a loop.");
    return make_note("unreadable", LIF_ERROR, "It cannot be read: %s.", strerror(error));
}

lif_note note_for_lost_bytes(void)
{
    return make_note("file-shrank", LIF_ERROR,
                     "The file shrank, or its disk failed, while it was being read.");
}

bool leaves_its_folder(const char *name)
{
    if (*name == '/')
        return true;
    for (const char *part = name; *part; part += strspn(part, "/\\")) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && memcmp(part, "..", 2) == 0)
            return true;
        part += length;
    }
    return false;
}

bool is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (!length || folder[length - 1] == '/' || path[length] == '/' || !path[length]);
}
