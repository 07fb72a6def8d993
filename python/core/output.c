/* Writing, drawing, running and identifying. */
#include "binding.h"
#include "native.h"

#include <stdlib.h>
#include <string.h>

/* ---- Writing --------------------------------------------------------------------------------- */

static PyObject *from_loss(const void *item)
{
    const lif_loss *loss = item;
    lif_note note = {loss->code, loss->severity, .count = 1, .remedy = loss->remedy};
    memcpy(note.message, loss->message, sizeof note.message);
    memcpy(note.quotation, loss->quotation, sizeof note.quotation);
    return from_note(&note);
}

/* Gives the bytes, or None if the losses refuse it or it is only to be checked, and the losses. */
FUNCTION(write_format)
{
    const lif_pattern *pattern;
    lif_write_options options = {.host = *host()};
    int lossy, only_checks;
    if (!PyArg_ParseTuple(args, "O&O&pp", as_pattern, &pattern, as_format, &options.format, &lossy,
                          &only_checks))
        return NULL;
    if (!options.format || !options.format->writable)
        return PyErr_Format(PyExc_ValueError, "that format cannot be written");
    options.lossy = lossy;
    lif_losses losses = {0};
    struct output output = {0};
    struct call call;
    call_start(&call);
    lif_result result = only_checks ? lif_check_write(pattern, &options, &losses)
                                    : lif_write(pattern, &options, sink_into(&output), &losses);
    bool is_refused = result == LIF_WOULD_LOSE || result == LIF_OVER_LIMIT;
    PyObject *bytes = end_with_bytes(&call, is_refused ? LIF_OK : result, &output);
    if (!bytes)
        return NULL;
    PyObject *both =
        Py_BuildValue("ON", is_refused || only_checks ? Py_None : bytes,
                      from_array(losses.items, losses.count, sizeof(lif_loss), from_loss));
    Py_DECREF(bytes);
    return both;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

FUNCTION(write_text)
{
    const lif_pattern *pattern;
    PyObject *edges;
    lif_text_options options = {.host = *host()};
    lif_box room;
    if (!PyArg_ParseTuple(args, "O&O", as_pattern, &pattern, &edges) ||
        !optional_box(edges, &options.box, &room))
        return NULL;
    struct output output = {0};
    struct call call;
    call_start(&call);
    return end_with_bytes(&call, lif_write_text(pattern, &options, sink_into(&output)), &output);
}

static bool plan_picture(PyObject *args, const lif_pattern **pattern, lif_picture *picture)
{
    PyObject *edges;
    int cell_size, max_size, is_dark;
    lif_box room;
    lif_palette palette;
    lif_picture_options options = {.palette = &palette};
    if (!PyArg_ParseTuple(args, "O&Oiip", as_pattern, pattern, &edges, &cell_size, &max_size,
                          &is_dark) ||
        !optional_box(edges, &options.box, &room))
        return false;
    options.cell_size = (uint32_t)cell_size;
    options.max_size = (uint32_t)max_size;
    lif_palette_for(*pattern, is_dark ? LIF_THEME_DARK : LIF_THEME_LIGHT, &palette);
    lif_result result = lif_plan_picture(*pattern, &options, picture);
    return result == LIF_OK ||
           raise_error(result, "No picture can be made of that size, or of that box.");
}

FUNCTION(write_svg)
{
    const lif_pattern *pattern;
    lif_picture picture;
    if (!plan_picture(args, &pattern, &picture))
        return NULL;
    struct output output = {0};
    struct call call;
    call_start(&call);
    return end_with_bytes(&call, lif_write_svg(pattern, &picture, host(), sink_into(&output)),
                          &output);
}

/* Gives an index for each pixel, the width, and the colours. */
FUNCTION(draw_picture)
{
    const lif_pattern *pattern;
    lif_picture picture;
    if (!plan_picture(args, &pattern, &picture))
        return NULL;
    PyObject *pixels = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)picture.width * picture.height);
    if (!pixels)
        return NULL;
    uint8_t *room = (uint8_t *)PyBytes_AsString(pixels);
    struct call call;
    call_start(&call);
    lif_draw_picture(pattern, &picture, 0, picture.height, room);
    call_end(&call, LIF_OK);
    return Py_BuildValue("NIy#", pixels, picture.width, picture.colours,
                         (Py_ssize_t)sizeof picture.colours);
}

/* ---- Running --------------------------------------------------------------------------------- */

static int as_engine(PyObject *object, void *engine)
{
    const char *name;
    if (!PyArg_Parse(object, "s", &name))
        return 0;
    for (lif_engine kind = 0; kind < LIF_ENGINES; kind++) {
        *(lif_engine *)engine = kind;
        if (strcmp(name, lif_engine_name(kind)) == 0)
            return 1;
    }
    PyErr_Format(PyExc_ValueError, "there is no engine %R", object);
    return 0;
}

/* Takes a document that no other call uses. */
static int as_rule_finder(PyObject *object, void *finder)
{
    const struct handle *handle =
        object == Py_None ? &(struct handle){0} : handle_of(object, "lifscope.pattern");
    if (handle && handle->document)
        *(lif_rule_finder *)finder = lif_rule_finder_of(handle->document);
    return handle != NULL;
}

static lif_host host_for_running(void)
{
    lif_host running = *host();
    running.resize = lif_resize_for_running;
    running.max_threads = native_core_count();
    return running;
}

FUNCTION(run)
{
    const lif_pattern *pattern;
    lif_count generations;
    lif_run_options options = {.host = host_for_running()};
    if (!PyArg_ParseTuple(args, "O&O&zO&O&", as_pattern, &pattern, as_count, &generations,
                          &options.rule, as_rule_finder, &options.rules, as_engine,
                          &options.engine))
        return NULL;
    lif_pattern *made;
    struct call call;
    call_start(&call);
    return end_with_pattern(&call, lif_run(pattern, generations, &options, &made, call.message),
                            &made);
}

static void free_runner(void *runner)
{
    lif_runner_free(runner);
}

FUNCTION(new_runner)
{
    const lif_pattern *pattern;
    lif_run_options options = {.host = host_for_running()};
    if (!PyArg_ParseTuple(args, "O&zO&O&", as_pattern, &pattern, &options.rule, as_rule_finder,
                          &options.rules, as_engine, &options.engine))
        return NULL;
    lif_runner *runner;
    struct call call;
    call_start(&call);
    if (call_end(&call, lif_runner_new(pattern, &options, &runner, call.message)))
        return new_handle("lifscope.runner", (struct handle){runner, free_runner, .owner = args});
    lif_runner_free(runner);
    return NULL;
}

FUNCTION(advance)
{
    PyObject *object;
    lif_count generations;
    struct handle *runner = PyArg_ParseTuple(args, "OO&", &object, as_count, &generations)
                                ? take_handle(object, "lifscope.runner")
                                : NULL;
    if (!runner)
        return NULL;
    lif_pattern *made = NULL;
    struct call call;
    call_start(&call);
    lif_result result = lif_runner_advance(runner->held, generations, call.message);
    if (result == LIF_OK)
        result = lif_runner_pattern(runner->held, &made);
    PyObject *later = end_with_pattern(&call, result, &made);
    runner->is_busy = false;
    return later;
}

/* Gives the JSON that the command would. */
FUNCTION(identify)
{
    const lif_pattern *pattern;
    lif_count budget;
    lif_identify_options options = {.host = *host()};
    if (!PyArg_ParseTuple(args, "O&zO&O&", as_pattern, &pattern, &options.rule, as_rule_finder,
                          &options.rules, as_count, &budget))
        return NULL;
    options.budget = budget.high ? UINT64_MAX : budget.low;
    lif_identity *identity = malloc(sizeof *identity);
    if (!identity)
        return PyErr_NoMemory();
    struct output output = {0};
    struct call call;
    call_start(&call);
    lif_result result = lif_identify(pattern, &options, identity);
    if (result == LIF_OK)
        result = lif_write_identity(identity, sink_into(&output));
    else
        memcpy(call.message, identity->summary, sizeof call.message);
    free(identity);
    return end_with_bytes(&call, result, &output);
}

PyMethodDef output_functions[] = {EXPORT(write_format), EXPORT(write_text), EXPORT(write_svg),
                                  EXPORT(draw_picture), EXPORT(run),        EXPORT(new_runner),
                                  EXPORT(advance),      EXPORT(identify),   {0}};
