import pytest

from tests.trust.planted import FAULTS, catchers, faulty_source


@pytest.mark.parametrize("fault", FAULTS)
def test_the_fault_can_still_be_planted(fault):
    file, source = faulty_source(fault)
    assert compile(source, file, "exec")


@pytest.mark.nightly
@pytest.mark.parametrize("fault", FAULTS)
def test_a_claim_catches_the_fault(fault):
    assert catchers(fault)
