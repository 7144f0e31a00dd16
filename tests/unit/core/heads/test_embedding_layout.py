from kenlet.core.heads.embedding_layout import EmbeddingLayout


def test_the_text_aligned_segment_is_last_and_the_others_keep_their_order():
    layout = EmbeddingLayout.from_segments({"cnn": 4, "clip": 3, "dino": 2}, text_segment="clip")
    assert [layout.get_slice(name) for name in ("cnn", "dino", "clip")] == [slice(0, 4), slice(4, 6), slice(6, 9)]
    assert (layout.width, layout.text_aligned) == (9, slice(6, 9))


def test_a_stored_head_recovers_the_text_aligned_columns_from_two_widths():
    assert EmbeddingLayout.from_widths(9, 3).text_aligned == slice(6, 9)
    assert EmbeddingLayout.from_widths(3, 3).text_aligned == slice(0, 3)


def test_a_layout_may_have_no_text_aligned_segment():
    assert EmbeddingLayout.from_segments({"cnn": 4}, text_segment=None).text_aligned is None
