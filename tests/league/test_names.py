import pytest

from league.names import Lookalikes, name_key


@pytest.mark.parametrize(
    "other", [" dev  O'MARLO", "Dev\xa0O’Marlo", "Dev O'Marlo\u200b", "Ｄｅｖ O'Marlo"]
)
def test_case_spacing_and_typography_make_no_new_name(other):
    assert name_key(other) == name_key("Dev O'Marlo")


@pytest.mark.parametrize(
    "other", ["D. Marlo", "Dév Marlo", "Marlo, Dev", "DevMarlo", "Dev Malro", "Dev Marlow"]
)
def test_an_initial_an_accent_or_a_slip_is_a_near_match(other):
    assert Lookalikes(["Dev Marlo"]).of(other) == ["Dev Marlo"]
    assert Lookalikes([other]).of("Dev Marlo") == [other]


@pytest.mark.parametrize(
    ("one", "other"),
    [("Dev Marlo", "Dan Marlo"), ("Car 12", "Car 13"), ("Ana", "Ada"), ("Driver A", "Driver B")],
)
def test_relatives_and_numbered_names_are_not(one, other):
    assert Lookalikes([one]).of(other) == []
