from kenlet.distill.devices import launch


def test_only_torchrun_makes_a_process_secondary(monkeypatch):
    for name in ("RANK", "LOCAL_RANK", "MASTER_ADDR", "MASTER_PORT"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("WORLD_SIZE", "2")
    assert (launch.get_world_size(), launch.is_secondary_process()) == (1, False)
    monkeypatch.setenv("TORCHELASTIC_RUN_ID", "none")
    assert (launch.get_world_size(), launch.is_secondary_process()) == (2, True)
