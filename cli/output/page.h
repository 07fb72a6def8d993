/* The page, which is built into the command, with files appended as web/README.md describes. */
#ifndef CLI_OUTPUT_PAGE_H
#define CLI_OUTPUT_PAGE_H

#include "input/document.h"

/* The page as it was built. */
bool write_page(lif_sink sink);

/* Opens the list of files. `view` is "explorer" or "gallery"; `title` may be NULL. */
bool write_list_start(lif_sink sink, const struct settings *settings, const char *view,
                      const char *title);
bool write_list_end(lif_sink sink);

/* With NULL for `stored` or `facts`, the item goes without. */
bool write_item(lif_sink sink, const char *path, const struct blob *stored, const char *facts);

/* An item for each file that the document included. */
bool write_included_items(lif_sink sink, const struct document *document);

#endif
