"""The binding's own work: values, errors, lifetimes and threads. The library has its own tests."""

import contextlib
import doctest
import gc
import gzip
import io
import itertools
import os
import resource
import signal
import threading
import zipfile
from pathlib import Path

import numpy
import pytest

import lifscope
from lifscope import _core

PROJECT = Path(__file__).resolve().parents[2]
GLIDER = b"bo$2bo$3o!"
LOW, HIGH = -(2**63), 2**63 - 1


def soup(side):
    return lifscope.from_numpy(numpy.random.default_rng(1).random((side, side)) < 0.4)


def test_the_examples_are_true(monkeypatch):
    monkeypatch.chdir(PROJECT / "examples")
    page = doctest.testfile(str(PROJECT / "docs/python.md"), module_relative=False)
    assert page.attempted > 15
    assert (page.failed, doctest.testmod(lifscope).failed) == (0, 0)


def test_an_attachment_that_was_not_opened_is_listed():
    mail = GLIDER + b"\nContent-Transfer-Encoding: base64\n\nUEsDBA==\n"
    found = [(p.status, p.notes[-1].code) for p in lifscope.read_all(mail)]
    assert found == [("ok", "not-opened"), ("refused", "not-opened")]


def test_archives_and_folders_give_every_file(tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/g.rle.gz", gzip.compress(GLIDER))
        archive.writestr("letter.txt", "Dear reader, this is a letter.\n")
    (tmp_path / "in.zip").write_bytes(packed.getvalue())
    (tmp_path / os.fsdecode(b"\xff.lif")).write_bytes(b"xx\n")
    found = [(Path(p.path).name, p.status, p.population) for p in lifscope.read_all(tmp_path)]
    assert found == [("g.rle.gz", "ok", 5), ("letter.txt", "refused", 0), ("\udcff.lif", "ok", 2)]
    assert lifscope.read(tmp_path / "in.zip/a/g.rle.gz").source == GLIDER
    assert lifscope.read(tmp_path / "in.zip", part="a/g.rle.gz").population == 5
    assert lifscope.read(packed.getvalue(), part="a/g.rle.gz").population == 5
    with pytest.raises(lifscope.Error):
        lifscope.read(packed.getvalue())


def test_options_reach_the_reader(tmp_path):
    assert lifscope.read(b"x\n\nx\n", empty_lines="skip").box.height == 2
    assert lifscope.read(b"title\nab\nba\n", live_letters="a", skip_lines=1)[1, 1] == 1
    named = lifscope.read(b"#N caf\x82\nx = 2, y = 2\n2o$2o!", encoding="cp437")
    assert named.name == named.run(1).name == "caf\xe9"
    (tmp_path / "Still.rule").write_text(
        "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
    )
    table = lifscope.read(b"x = 2, y = 1, rule = Still\nAB!", rules=tmp_path)
    assert table.run(5) == table


def test_errors_say_what_to_do(tmp_path):
    with pytest.raises(FileNotFoundError) as missing:
        lifscope.read(tmp_path / "missing")
    assert isinstance(missing.value, lifscope.Error)
    damaged = lifscope.read(b"x = 3, y = 3\nbo$2bo", check=False)
    assert (damaged.status, damaged.population) == ("damaged", 2)
    states = lifscope.from_cells([(0, 0, 2)], rule="B2/S/C3")
    with pytest.raises(lifscope.Error, match="lossy=True"):
        states.write("xgrid")
    with pytest.warns(lifscope.PatternWarning) as heard:
        states.write("xgrid", lossy=True)
    assert heard[0].filename == __file__
    with pytest.warns(lifscope.PatternWarning, match="every direction") as heard:
        lifscope.from_cells([(0, 0)], rule="B2/S34H").rotate(-90)
    assert heard[0].filename == __file__


def test_a_write_of_several_megabytes_is_whole():
    written = lifscope.read(b"x = 0, y = 0\n7000000o!").write("xgrid")
    assert written.strip() == b"x" * 7_000_000


def test_numbers_keep_all_their_bits():
    cells = [(HIGH, LOW, 255), (LOW, HIGH, 1)]
    far = lifscope.from_cells(cells)
    assert list(far) == cells == [tuple(row) for row in far.cell_array().tolist()]
    assert far.box == (LOW, LOW, 2**64, 2**64)
    assert far.crop(far.box) == far
    assert lifscope.parse("2o$2o!").run(2**100).generation == 2**100
    assert list(lifscope.parse(f"x = 0, y = 0\n{2**62}o!").runs()) == [(0, 0, 2**62, 1)]


@pytest.mark.parametrize("kind", [bool, "uint8", "int64", ">u2", "float32"])
def test_arrays_of_any_layout_come_back(kind):
    states = numpy.random.default_rng(2).integers(0, 256, (70, 300)).astype(kind)
    for view in (states, states.T, states[::-2, 5::3], states[:0]):
        pattern = lifscope.from_numpy(view, -7, 9)
        assert pattern.population == numpy.count_nonzero(view)
        if view.size:
            assert numpy.array_equal(pattern.to_numpy((-7, 9, *view.shape[::-1])), view)
        assert lifscope.from_cells(pattern.cell_array()) == pattern
        assert len(list(pattern.cells())) == pattern.population


@pytest.mark.parametrize("value", [256, -1, 0.5, float("nan")])
def test_a_state_is_never_wrapped_or_rounded(value):
    with pytest.raises(ValueError, match="0 to 255"):
        lifscope.from_numpy([[value]])


def test_a_coordinate_is_never_wrapped_or_rounded():
    for cells in (numpy.array([[2**63, 0]], "uint64"), numpy.array([[0.5, 0]])):
        with pytest.raises(ValueError, match="whole number"):
            lifscope.from_cells(cells)


def test_pictures():
    glider = lifscope.read(GLIDER)
    assert glider._repr_svg_().count("<svg") == 1
    image = glider.to_image(cell_size=2)
    assert numpy.count_nonzero((image != image[0, 0]).any(axis=2)) == 5 * 4
    assert glider.to_text((1, 1, 3, 1)) == ".O.\n"


def test_comparing():
    gun = lifscope.read(PROJECT / "examples/glider-gun.rle")
    moved = gun.flip("x").move(5, 5)
    way = gun.align(moved)
    assert moved.turn(way.orientation, to=(way.x, way.y)) == gun != moved
    assert moved.fingerprint == gun.fingerprint
    assert len({gun, gun.move(0, 0), moved}) == 2
    assert gun.run(300).count(lifscope.read(GLIDER), phases=True) == 10
    assert ((gun ^ moved) | (gun & moved)) - moved == gun - moved


def test_what_is_derived_outlives_its_origin():
    source = bytearray(GLIDER)
    pattern = lifscope.read(source)
    cells, later, link = pattern.cells(), pattern.generations(4), pattern.link_byte
    source[:] = b"?" * len(source)
    del pattern
    gc.collect()
    assert len(list(cells)) == 5
    assert next(itertools.islice(later, 2, None)).box.x == 2
    assert link(1).role == "live"


def test_memory_is_freed_with_the_object():
    pattern = soup(1024)  # 150 kB

    def peak_after_copies():
        for _ in range(200):
            lifscope.read(pattern.move(1, 1).write("xgrid")).cells()
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    assert peak_after_copies() + 20_000 > peak_after_copies()


def test_the_memory_limit_holds():
    pattern = soup(1024)
    lifscope.set_max_memory(100_000)
    try:
        with pytest.raises(MemoryError):
            pattern.run(100)
    finally:
        lifscope.set_max_memory(None)


def test_a_long_call_lets_threads_run_and_stops_for_ctrl_c():
    pattern = soup(64)
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        pattern.run(2**60, rule="B34/S34:T64,64")
    assert pattern.run(1).generation == 1


def test_no_argument_crashes_the_interpreter():
    glider = lifscope.read(GLIDER)
    refused = lifscope.read(b"?", check=False)
    unread = lifscope.read(b"\x1f\x8b\x08", check=False)
    empty = lifscope.from_cells([])
    values = [None, -1, 0, 3, 2**63 - 1, 2**70, "rle", b"", (LOW, LOW, 2, 2), (0, 0), [(1, 1)]]
    values += [glider, refused, unread, empty]
    names = [name for name in vars(lifscope.Pattern) if name[0] != "_"] + ["__or__", "__eq__"]
    calls = [(), *itertools.product(values), *itertools.product(values[1:6], repeat=2)]
    answered = 0
    for pattern, name, args in itertools.product(values[-4:], names, calls):
        try:
            result = getattr(pattern, name)(*args)
            if hasattr(result, "__next__"):
                next(result, None)
            answered += 1
        except (lifscope.Error, lifscope.PatternWarning):
            pass
        except (TypeError, ValueError, IndexError, OverflowError, MemoryError):
            pass
    assert answered > 100
    for function in filter(callable, vars(_core).values()):
        for args in itertools.product([glider._handle, 1, None], repeat=2):
            with contextlib.suppress(lifscope.Error, TypeError):
                function(*args)
