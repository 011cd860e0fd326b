from hypothesis import HealthCheck, settings

# The same examples on every machine, and no timing: the first example waits for numba.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
