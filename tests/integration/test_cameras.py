"""Live input, from servers on loopback."""

import base64
import http.server
import socket
import ssl
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from itertools import cycle, islice
from types import SimpleNamespace
from unittest.mock import Mock

import av
import pytest
import trustme

from helpers.cameras import find_free_port, requires_mediamtx, serve_rtsp_camera
from helpers.commands import run_distill
from helpers.videos import DISC, MODEL, SQUARE, get_image_path, write_video
from kenlet.core.errors import UsageError
from kenlet.runtime import Classifier, UnreadableImage, predict_video
from kenlet.runtime.video import containers, reconnecting
from kenlet.runtime.video.addresses import quote_credentials, redact_credentials
from kenlet.runtime.video.containers import VideoSource


@pytest.fixture(scope="module")
def classifier():
    return Classifier.load(MODEL)


@pytest.fixture(autouse=True)
def short_retry_delay(monkeypatch):
    monkeypatch.setattr(reconnecting, "INITIAL_RETRY_SECONDS", 0.05)


@contextmanager
def serve_http(respond, pem_file=None):
    """Yield the host and port of an HTTP server that calls `respond(request)`, over TLS if `pem_file` is given."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(OSError):
                respond(self)

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if pem_file:
            (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem_file)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def send_mjpeg(request, jpegs, delay=0.005):
    request.send_response(200)
    request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=next")
    request.end_headers()
    for jpeg in jpegs:
        request.wfile.write(
            b"--next\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
        )
        time.sleep(delay)


def read_until_label(label, predictions):
    received = []
    for prediction in islice(predictions, 1000):
        received.append(prediction)
        if prediction.closest == label:
            return received
    pytest.fail(f"no prediction had the closest class {label}")


def assert_in_order(predictions):
    assert [prediction.frame for prediction in predictions] == sorted({prediction.frame for prediction in predictions})
    assert [prediction.time for prediction in predictions] == sorted({prediction.time for prediction in predictions})


DISCS, SQUARES = ([get_image_path(name).read_bytes()] * 20 for name in (DISC, SQUARE))


def test_slow_consumer_gets_the_latest_frame_and_damaged_frames_are_skipped(classifier, caplog):
    finished = threading.Event()

    def respond(request):
        send_mjpeg(request, [*DISCS, bytes(500), *DISCS, *SQUARES])
        finished.wait(20)

    with serve_http(respond) as host, closing(predict_video(classifier, f"http://{host}")) as predictions:
        received = read_until_label(SQUARE, (time.sleep(0.1) or prediction for prediction in predictions))
        assert "damaged frame" in caplog.text and "reconnect" not in caplog.text
    finished.set()
    assert len(received) < 30 and received[-1].frame >= 41
    assert_in_order(received)


@pytest.mark.parametrize("stalls", [False, True], ids=["disconnects", "stalls"])
def test_lost_connection_is_logged_and_retried_with_backoff(classifier, caplog, monkeypatch, stalls):
    monkeypatch.setattr(containers, "TIMEOUT_SECONDS", 1)
    requests = []

    def respond(request):
        requests.append(request)
        if len(requests) in (2, 3):
            return request.send_error(503)
        is_first = len(requests) == 1
        send_mjpeg(request, DISCS if is_first else SQUARES)
        time.sleep(5 * (is_first and stalls))

    with (
        serve_http(respond) as host,
        closing(predict_video(classifier, f"http://{host}/user=me&pwd=SECRET")) as predictions,
    ):
        assert_in_order(read_until_label(SQUARE, predictions))
    log_messages = [message.rpartition("; ")[2] for message in caplog.messages]
    assert log_messages[:4] == [
        *(f"reconnecting in {delay} s" for delay in (0.05, 0.1, 0.2)),
        f"http://{host}/***: reconnected",
    ]
    assert "SECRET" not in caplog.text


def test_failed_first_connection_raises_without_credentials(classifier):
    with (
        serve_http(lambda request: request.send_error(401)) as host,
        pytest.raises(UnreadableImage, match="401") as error_info,
    ):
        next(predict_video(classifier, f"http://me:SECRET@{host}"))
    assert "SECRET" not in str(error_info.value) and error_info.value.__cause__ is None


def test_on_disconnect_receives_each_failure_and_a_failed_first_connection_is_retried():
    causes = []

    def respond(request):
        return request.send_error(503) if len(causes) < 2 else send_mjpeg(request, DISCS)

    with serve_http(respond) as host:
        frames = reconnecting.decode_live_frames(VideoSource(f"http://{host}"), None, threading.Event(), causes.append)
        with closing(frames):
            assert [frame.number for frame in islice(frames, len(DISCS) + 1)] == list(range(len(DISCS) + 1))
    assert len(causes) == 3 and all("5XX" in cause for cause in causes[:2])


@pytest.mark.parametrize("format", ["h264", "mpegts"])
def test_tcp_stream_as_from_rpicam_vid_is_live(classifier, format):
    def send_stream():
        with suppress(OSError, av.FFmpegError), listener.accept()[0] as connection:
            write_video(SimpleNamespace(write=connection.sendall), cycle([DISC]), format)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=send_stream, daemon=True).start()
        with closing(predict_video(classifier, f"tcp://127.0.0.1:{listener.getsockname()[1]}")) as predictions:
            received = list(islice(predictions, 3))
    assert [prediction.label for prediction in received] == [DISC] * 3
    assert_in_order(received)


def test_resolution_is_passed_to_v4l2_and_rejected_for_other_sources(classifier, monkeypatch):
    monkeypatch.setattr(av, "open", open_mock := Mock(side_effect=av.error.FileNotFoundError(2, "No such device")))
    with pytest.raises(UnreadableImage):
        next(predict_video(classifier, "/dev/video99", resolution=(1280, 720)))
    assert open_mock.call_args.args == ("/dev/video99", "r", "v4l2")
    assert open_mock.call_args.kwargs["container_options"] == {"video_size": "1280x720"}
    with pytest.raises(UsageError, match="only to a /dev/videoN"):
        next(predict_video(classifier, "clip.mp4", resolution=(1280, 720)))
    with pytest.raises(UsageError, match="positive width"):
        next(predict_video(classifier, "/dev/video99", resolution=(1280, 0)))


def test_remote_file_is_predicted_completely_and_once(classifier, tmp_path):
    content = write_video(tmp_path / "a.mkv", [DISC] * 40).read_bytes()

    def respond(request):
        request.send_response(200)
        request.send_header("Content-Length", len(content))
        request.end_headers()
        request.wfile.write(content)

    with serve_http(respond) as host:
        assert [
            prediction.frame for prediction in islice(predict_video(classifier, f"http://{host}/a.mkv"), 50)
        ] == list(range(40))


@pytest.mark.parametrize("format", ["mpegts", "flv", "nut", "matroska", "h264"])
def test_stream_without_a_length_is_live(format):
    def respond(request):
        request.send_response(200)
        request.end_headers()
        write_video(SimpleNamespace(write=request.wfile.write), [DISC] * 10, format)

    with serve_http(respond) as host, containers.open_video(source := VideoSource(f"http://{host}")) as container:
        assert containers.is_live(source, container)


@pytest.mark.parametrize("password", ["SE#CRET", "SE/CRET", "SE[CRET", "SE?CRET", "SE@CRET"])
def test_password_may_contain_reserved_characters(classifier, password):
    def respond(request):
        if request.headers["Authorization"] == "Basic " + base64.b64encode(f"me:{password}".encode()).decode():
            return send_mjpeg(request, DISCS)
        request.send_response(401)
        request.send_header("WWW-Authenticate", 'Basic realm="camera"')
        request.end_headers()

    with serve_http(respond) as host:
        url = f"http://me:{password}@{host}/live"
        assert quote_credentials(url).split("/")[2].endswith(f"@{host}")
        assert redact_credentials(url) == f"http://{host}/live"
        with closing(predict_video(classifier, url)) as predictions:
            assert next(predictions).label == DISC


@pytest.mark.slow
@requires_mediamtx
def test_predictions_resume_after_an_rtsp_server_restart(classifier, tmp_path, caplog):
    port = find_free_port()
    with closing(predict_video(classifier, f"rtsp://127.0.0.1:{port}/live")) as predictions:
        with serve_rtsp_camera(tmp_path, port, DISC):
            before = list(islice(predictions, 5))
        with serve_rtsp_camera(tmp_path, port, SQUARE):
            after = read_until_label(SQUARE, predictions)
    assert [prediction.label for prediction in before] == [DISC] * 5
    assert "reconnecting in" in caplog.text and "reconnected" in caplog.text
    assert_in_order(before + after)


@contextmanager
def serve_https_camera(directory, hostname="127.0.0.1", respond=lambda request: send_mjpeg(request, DISCS)):
    """Yield the URL of a camera whose certificate, for `hostname`, is issued by `directory`/ca-certificates.crt."""
    (authority := trustme.CA()).cert_pem.write_to_path(directory / "ca-certificates.crt")
    authority.issue_cert(hostname).private_key_and_cert_chain_pem.write_to_path(directory / "server.pem")
    with serve_http(respond, directory / "server.pem") as host:
        yield f"https://me:SECRET@{host}/live"


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "SSL_CERT_DIR"])
def test_https_trusts_the_system_root_certificates(classifier, tmp_path, monkeypatch, variable):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing"))
    monkeypatch.setenv(variable, str(tmp_path / "ca-certificates.crt" if variable == "SSL_CERT_FILE" else tmp_path))
    with serve_https_camera(tmp_path) as url, closing(predict_video(classifier, url)) as predictions:
        assert next(predictions).label == DISC


def test_ca_file_also_applies_after_a_reconnect(classifier, tmp_path, caplog):
    with (
        serve_https_camera(tmp_path) as url,
        closing(predict_video(classifier, url, ca_file=tmp_path / "ca-certificates.crt")) as predictions,
    ):
        assert any(prediction.frame >= len(DISCS) or "not trusted" in caplog.text for prediction in predictions)
    assert "reconnected" in caplog.text


def test_untrusted_certificate_is_reported_as_the_cause(tmp_path):
    with serve_https_camera(tmp_path, hostname="other.invalid") as url:
        unknown_issuer = run_distill("predict", MODEL, url)
        wrong_host = run_distill("predict", MODEL, url, "--ca-file", tmp_path / "ca-certificates.crt")
    assert "unable to get local issuer certificate" in unknown_issuer.stdout and "--ca-file" in unknown_issuer.stdout
    assert "IP address mismatch" in wrong_host.stdout and "SECRET" not in wrong_host.stdout + wrong_host.stderr
    assert unknown_issuer.returncode == wrong_host.returncode == 1


def test_unverifiable_hls_segments_are_reported_as_the_cause(classifier, tmp_path):
    def send_playlist(request):
        request.send_response(200)
        request.end_headers()
        request.wfile.write(b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n0.ts\n#EXT-X-ENDLIST\n")

    with serve_https_camera(tmp_path, respond=send_playlist) as url, pytest.raises(UnreadableImage, match="HLS"):
        next(predict_video(classifier, f"{url}.m3u8", ca_file=tmp_path / "ca-certificates.crt"))


def test_ca_file_without_a_certificate_is_a_usage_error(classifier):
    with pytest.raises(UsageError, match="PEM format"):
        next(predict_video(classifier, "https://127.0.0.1:1/live", ca_file=get_image_path(DISC)))


@pytest.mark.slow
@requires_mediamtx
def test_rtsps_accepts_a_self_signed_certificate_only_as_ca_file(classifier, tmp_path):
    for name in ("camera", "other"):
        command = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=ipcam -keyout {name}.key -out {name}.crt"
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    address = f"127.0.0.1:{find_free_port()}"
    settings = (
        f"rtspEncryption: optional\nrtspsAddress: {address}\nrtspServerKey: camera.key\nrtspServerCert: camera.crt\n"
    )
    with serve_rtsp_camera(tmp_path, find_free_port(), DISC, settings):
        for ca_file in (None, tmp_path / "other.crt"):
            with pytest.raises(UnreadableImage, match=r"self.signed certificate"):
                next(predict_video(classifier, f"rtsps://{address}/live", ca_file=ca_file))
        with closing(
            predict_video(classifier, f"rtsps://{address}/live", ca_file=tmp_path / "camera.crt")
        ) as predictions:
            assert next(predictions).label == DISC
