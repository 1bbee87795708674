from harness.text.lines import Edit, Lines, Span

TEXT = "a𝓝é b\r\n\n(∀ x)) \nend"


def test_each_unit_converts_both_ways():
    lines = Lines(TEXT)
    for offset in range(len(TEXT) + 1):
        before = TEXT[:offset]
        row = before.rpartition("\n")[2]
        assert lines.position(offset) == (before.count("\n") + 1, len(row) + 1)
        assert lines.offset(*lines.position(offset)) == offset
        assert lines.to_utf8(offset) == len(before.encode())
        assert lines.from_utf8(len(before.encode())) == offset
        if not row.endswith("\r"):
            assert lines.to_utf16(offset) == (before.count("\n"), len(row.encode("utf-16-le")) // 2)
            assert lines.from_utf16(*lines.to_utf16(offset)) == offset


def test_a_place_outside_the_text_moves_to_the_nearest_inside():
    lines = Lines(TEXT)
    assert lines.to_utf16(lines.offset(1, 99)) == (0, 6)
    assert lines.offsets(Span(0, 0, 9, 1)) == (0, len(TEXT))
    assert (lines.from_utf16(0, 99), lines.from_utf16(9, 0)) == (5, len(TEXT))
    assert lines.text_at(lines.span_of_utf8(2, 999)) == TEXT[1:]


def test_spans_count_a_hidden_byte_order_mark():
    lines = Lines(TEXT, hidden=1)
    assert [lines.text_at(span) for span in (Span(1, 2, 1, 3), Span(4, 1, 4, 2))] == ["a", "e"]
    assert lines.span(0, 1) == Span(1, 2, 1, 3)


def test_only_closing_brackets_are_passed():
    lines, x = Lines(TEXT), TEXT.index("x")
    assert (lines.past_closers(x), lines.past_closers(x + 1)) == (x, x + 3)


def test_edits_refer_to_the_text_before_any_of_them():
    edits = [Edit(Span(4, 1, 4, 4), "fin"), Edit(Span(1, 2, 3, 1), "")]
    assert Lines(TEXT).edited(edits) == "a(∀ x)) \nfin"
