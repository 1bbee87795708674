from tests.differential.in_place import differences


def test_both_drivers_agree_with_a_real_build(lean, tmp_path):
    found, counts = differences(2, tmp_path, theorems=4, tactics=2)
    assert found == []
    assert counts[True] and counts[False]
