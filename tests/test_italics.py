"""Every reader that knows bold knows italics too."""

import pytest

from mom_core._readers import builtin, choice
from mom_core._readers.model import Source


@pytest.mark.parametrize(
    ("form", "written"),
    [
        ("markdown", "*Who pays?*\n\nMy *own* firm.\n\n<em>Why</em>?"),
        ("html", '<p><i>Who pays?</i><p>My <i>own</i> firm.<p style="font-style:italic">Why?'),
        ("rtf", r"{\rtf1 {\i Who pays?}\par My \i own\i0  firm.\par\i Why\plain ?\par}"),
    ],
)
def test_a_line_is_italic_if_all_its_letters_are(form, written):
    blocks = choice.named(form, builtin.READERS).read(Source("call", written.encode()))
    assert [block.italic for block in blocks] == [True, False, True]
