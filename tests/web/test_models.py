from tests.backup.servers import free_port


def test_models_are_fetched_in_the_background_and_a_failure_is_shown(service, visitor, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    assert "<progress" in visitor.post("/box/models").text
    service.until(lambda: "Could not be downloaded" in visitor.get("/box/models").text)
    page = visitor.get("/box/models").text
    assert (page.count("Could not be downloaded"), "Download it anyway" in page) == (5, True)
    assert ("HF_ENDPOINT" in page, "".join(service.told).count("Cannot reach")) == (False, 5)
