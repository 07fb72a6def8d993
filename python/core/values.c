#include "binding.h"

#include <string.h>
#include <sys/mman.h>

/* ---- From Python ----------------------------------------------------------------------------- */

int as_pattern(PyObject *object, void *pattern)
{
    const struct handle *handle = handle_of(object, "lifscope.pattern");
    if (!handle)
        return 0;
    if (!handle->pattern) {
        raise_error(LIF_BAD_ARGUMENT, "The file could not be read, so it has no cells.");
        return 0;
    }
    *(const lif_pattern **)pattern = handle->pattern;
    return 1;
}

int as_box(PyObject *object, void *box)
{
    long long edges[4];
    if (!PyArg_Parse(object, "(LLLL)", &edges[0], &edges[1], &edges[2], &edges[3]))
        return 0;
    *(lif_box *)box = (lif_box){edges[0], edges[1], edges[2], edges[3]};
    return 1;
}

bool optional_box(PyObject *object, const lif_box **box, lif_box *room)
{
    *box = object == Py_None ? NULL : room;
    return !*box || as_box(object, room);
}

int as_count(PyObject *object, void *count)
{
    PyObject *number = PyNumber_Index(object);
    PyObject *digits = number ? PyObject_Str(number) : NULL;
    const char *text = digits ? PyUnicode_AsUTF8AndSize(digits, NULL) : NULL;
    bool is_count = text && lif_parse_count(text, count);
    if (text && !is_count)
        PyErr_Format(PyExc_ValueError, "%s is not from 0 to 2**128 - 1", text);
    Py_XDECREF(digits);
    Py_XDECREF(number);
    return is_count;
}

int as_format(PyObject *object, void *format)
{
    const char *name;
    if (!PyArg_Parse(object, "z", &name))
        return 0;
    const lif_format *found = name ? lif_format_named(name) : NULL;
    if (name && !found)
        PyErr_Format(PyExc_ValueError, "there is no format %R", object);
    *(const lif_format **)format = found;
    return !name || found;
}

bool count_items(const Py_buffer *buffer, size_t item_size, size_t *count)
{
    *count = (size_t)buffer->len / item_size;
    if (!*count || (uintptr_t)buffer->buf % _Alignof(int64_t) == 0)
        return true;
    PyErr_SetString(PyExc_ValueError, "the buffer is not aligned");
    return false;
}

/* ---- To Python ------------------------------------------------------------------------------- */

PyObject *from_count(lif_count count)
{
    return PyLong_FromString(lif_decimal(count).digits, NULL, 10);
}

PyObject *from_box(lif_box box)
{
    return Py_BuildValue("LLNN", (long long)box.left, (long long)box.top,
                         from_count(lif_box_width(box)), from_count(lif_box_height(box)));
}

PyObject *from_note(const lif_note *note)
{
    return Py_BuildValue("ssssznnnnn", note->code, lif_severity_name(note->severity), note->message,
                         note->quotation, note->remedy ? lif_remedy_name(note->remedy) : NULL,
                         note->span.start, note->span.end - note->span.start, note->place.line,
                         note->place.column, note->count);
}

PyObject *from_array(const void *items, size_t count, size_t item_size,
                     PyObject *(*convert)(const void *item))
{
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *item = convert((const char *)items + i * item_size);
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item))
            Py_CLEAR(list);
    }
    return list;
}

enum {
    HUGE_PAGE = 2 << 20
};

static bool gather(void *context, const void *bytes, size_t size)
{
    struct output *output = context;
    if (size > output->capacity - output->size) {
        size_t capacity = 2 * (output->size + size);
        char *grown = lif_resize_for_reading(NULL, output->bytes, output->capacity, capacity);
        if (!grown)
            return false;
        *output = (struct output){grown, output->size, capacity};
    }
    if (size)
        memcpy(output->bytes + output->size, bytes, size);
    output->size += size;
    return true;
}

lif_sink sink_into(struct output *output)
{
    return (lif_sink){gather, output};
}

/* The last bytes go first, and their room is given back as they go, to be used again at once. */
static void move_output(struct output *output, char *to)
{
    while (output->size) {
        size_t left = (output->size - 1) / HUGE_PAGE * HUGE_PAGE;
        memcpy(to + left, output->bytes + left, output->size - left);
        char *shrunk = lif_resize_for_reading(NULL, output->bytes, output->capacity, left);
        output->size = left;
        if (shrunk || !left)
            *output = (struct output){shrunk, left, left};
    }
}

/* Most of the time of a large copy would go to the faults of small pages. */
static PyObject *bytes_of(struct output *output)
{
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)output->size);
    if (!bytes || !output->size)
        return bytes;
    char *room = PyBytes_AsString(bytes);
    size_t before = -(uintptr_t)room % HUGE_PAGE;
    if (output->size > before + HUGE_PAGE)
        madvise(room + before, (output->size - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    move_output(output, room);
    return bytes;
}

PyObject *end_with_bytes(struct call *call, lif_result result, struct output *output)
{
    PyObject *bytes = call_end(call, result) ? bytes_of(output) : NULL;
    if (output->bytes)
        lif_resize_for_reading(NULL, output->bytes, output->capacity, 0);
    return bytes;
}
