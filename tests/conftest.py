import pytest
from hypothesis import settings

# The engine's own property tests are seeded. Checks of claims do not use this profile.
settings.register_profile("engine", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("engine")


def pytest_configure(config):
    config.addinivalue_line("markers", "nightly: slow; runs only with --verify-profile nightly")


def pytest_runtest_setup(item):
    if item.get_closest_marker("nightly") and item.config.option.verify_profile != "nightly":
        pytest.skip("slow: runs with --verify-profile nightly")
