import threading

from hypothesis import given
from hypothesis import strategies as st

from kenlet.runtime.service import events
from kenlet.runtime.service.events import DeliveryError, EventQueue


@given(st.integers(1, 10), st.integers(0, 30))
def test_a_blocked_receiver_gets_the_newest_events_in_order(capacity, waiting_count):
    received, is_sending, is_released = [], threading.Event(), threading.Event()

    def send_event(event):
        is_sending.set()
        is_released.wait()
        received.append(event)

    queue = EventQueue("receiver", send_event, capacity)
    queue.put("first")
    assert is_sending.wait(10)
    for event in (waiting_events := [f"event {index}" for index in range(waiting_count)]):
        queue.put(event)
    is_released.set()
    queue.close()
    assert received == ["first", *waiting_events[-capacity:]]
    assert (queue.dropped_count, queue.pending_count) == (max(waiting_count - capacity, 0), 0)


def test_closing_gives_up_on_an_unavailable_receiver_and_counts_the_loss(monkeypatch, caplog):
    def reject_event(event):
        raise DeliveryError("refused")

    monkeypatch.setattr(events, "FLUSH_TIMEOUT_SECONDS", 0.5)
    queue = EventQueue("receiver", reject_event, 2)
    for event in "abcde":
        queue.put(event)
    queue.close()
    assert "receiver: 5 events could not be delivered" in caplog.text and caplog.text.count("refused") == 1
