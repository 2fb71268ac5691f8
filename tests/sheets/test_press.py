"""The process that runs Typst, pikepdf and Pillow."""

import psutil
import pytest

from rules.errors import Refusal
from sheets import press


def proof():
    return press.run("proofs:without_glyphs", letters="a山", system_fonts=False)


def test_it_goes_on_after_a_refusal_and_after_a_fault():
    with pytest.raises(Refusal, match="damaged"):
        press.run("opening:unpack", content=b"%PDF-1.7 and no more", most=1)
    with pytest.raises(RuntimeError, match="TypstError"):
        press.run("binding:bind", parts=[{}], system_fonts=False, fields={}, files=[])
    assert proof() == {"山"}


def test_it_starts_again_after_it_has_ended():
    proof()
    process = psutil.Process(press._process.pid)
    press._stop()
    assert not process.is_running()
    assert proof() == {"山"}


def test_a_job_that_takes_too_long_is_stopped_and_the_next_is_done():
    with pytest.raises(press.Stopped):
        press.run("proofs:without_glyphs", 0.05, letters="山" * 50_000, system_fonts=False)
    assert proof() == {"山"}
