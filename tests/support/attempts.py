"""Marking a student's function natively, as the coding lab does."""

from support.coder import STEPS
from support.labs import assert_typed, settings_of
from treelab.labs.code.marking import attempt
from treelab.labs.code.spec import Attempt
from treelab.packets import pack


def run(name, code, earlier=None, **values):
    tried = attempt(
        settings_of("code", step=STEPS[name], **values), {**(earlier or {}), name: code}
    )
    assert_typed(tried, Attempt, "attempt")
    pack(tried)
    return tried
