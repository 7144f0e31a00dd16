import pytest

from kenlet.core.errors import UsageError
from kenlet.runtime.service.config import read_config

CAMERA = '[cameras.yard]\nsource = "rtsp://user:${PASSWORD}@camera.local/live"\nmodel = "model"\n'


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("PASSWORD", "SECRET/#@%")
    return tmp_path / "service.toml"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_variables_are_expanded_and_paths_are_relative_to_the_file(path, monkeypatch, encoding, newline):
    monkeypatch.setenv("PORT", "8123")
    tables = '[server]\nport = "${PORT}"\ntoken = "${PASSWORD}"\n[cameras."Tür"]\nsource = "a.mp4"\nmodel = "/m"\n'
    path.write_text(f"{tables}{CAMERA}regions = {{ bay = [1, 2, 30, 40] }}", encoding, newline=newline)
    config = read_config(path)
    assert config.cameras["yard"].source == "rtsp://user:SECRET%2F%23%40%25@camera.local/live"
    assert (config.server.port, config.server.token) == (8123, "SECRET/#@%")
    assert (config.cameras["yard"].model, config.cameras["Tür"].model) == (str(path.with_name("model")), "/m")
    assert config.cameras["Tür"].source == str(path.with_name("a.mp4"))
    assert config.cameras["yard"].regions == {"bay": (1, 2, 30, 40)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "the top level: .*`cameras`"),
        ("[cameras.yard]\nsource = 'a'", "cameras.yard: .*`model`"),
        (CAMERA + "region = 1", "cameras.yard: .*unknown field `region`"),
        (CAMERA + "hold = 0", "cameras.yard.hold: "),
        (CAMERA + "hold = '${PASSWORD}'", "cameras.yard.hold: "),
        (CAMERA + "regions = { bay = [1, 2, 3] }", "cameras.yard.regions.bay: "),
        (CAMERA + "regions = { bay = [50, 2, 3, 40] }", "cameras.yard.regions.bay: "),
        (CAMERA + "regions = { 'a/#' = [1, 2, 30, 40] }", "cameras.yard.regions.a/#: a name must"),
        (CAMERA.replace("yard", "'a+'"), r"cameras.a\+: a name must"),
        (CAMERA.replace("PASSWORD", "MISSING"), "cameras.yard.source uses the environment variable MISSING"),
        (CAMERA + "[mqtt]\nurl = 'tcp://u:${PASSWORD}@broker'", "mqtt.url must have the form"),
        (CAMERA + "[mqtt]\nurl = 'mqtt://broker:${PASSWORD}'", "mqtt.url must have the form"),
        (CAMERA + "[mqtt]\nurl = 'mqtt://broker'\ntopic_prefix = 'a/#'", "mqtt.topic_prefix: "),
        (CAMERA + "[webhook]\nurl = '${PASSWORD}'", "webhook.url must have the form"),
        (CAMERA + "[webhook]", "webhook: .*`url`"),
        (CAMERA + "[server]\nhost = '0.0.0.0'", "server: host .* requires a token"),
        (CAMERA + "[server\n", "line 4"),
    ],
)
def test_an_error_names_the_key_and_no_secret(path, text, expected):
    path.write_text(text)
    with pytest.raises(UsageError, match=expected) as error:
        read_config(path)
    assert str(path) in str(error.value) and "SECRET" not in str(error.value)
