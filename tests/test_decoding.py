import pytest
from hypothesis import given
from hypothesis import strategies as st

from mom_core import MomError, Source

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LINES = st.lists(st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=12), max_size=4)


@given(LINES, st.sampled_from(ENCODINGS), st.sampled_from(["\n", "\r\n", "\r"]))
def test_every_encoding_and_line_end_gives_the_same_text(lines, encoding, end):
    lines = [f"Tell me about {line}" for line in ["it", *lines]]
    source = Source("x", end.join(lines).encode(encoding))
    assert (source.text(), source.notices) == ("\n".join(lines), [])


@given(st.binary())
def test_any_bytes_give_text_or_one_error(data):
    try:
        assert "\r" not in Source("x", data).text()
    except MomError as error:
        assert "\n" not in str(error)


def test_cp1252_gets_a_notice():
    source = Source("x", "Don’t\nDon’t".encode("cp1252"))
    assert source.text() == "Don’t\nDon’t"
    assert "Windows-1252" in source.notices[0]


@pytest.mark.parametrize(
    ("data", "cause"), [(bytes(range(256)), "binary"), ("Hi".encode("utf-16")[:-1], "damaged")]
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(MomError, match=cause):
        Source("x", data).text()
