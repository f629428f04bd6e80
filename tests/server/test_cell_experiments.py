import io

from pyarrow import parquet

from tests.helpers import finished, post, state_of, until_ready


def test_an_activation_runs_on_any_brain_and_leaves_the_game_alone(app):
    before = post(app, "step", ticks=40)
    post(app, "activation", cells="Looming", trials=3, rewired=2)
    found = finished(app, "activation")["result"]
    assert found["brain"]["name"] == app.get("/api/activation/graph").json()["brain"]["name"] == "circuit80"
    assert len(found["rank"]["rewired"]) == 2 and state_of(app)["game"] == before["game"]
    spikes = parquet.read_table(io.BytesIO(app.get("/api/activation/spikes.parquet").content)).to_pandas()
    row = next(row for row in found["raster"] if row["type"] == "DNp01")
    drawn = spikes[(spikes.trial == 0) & (spikes.body == int(row["body"])) & (spikes.t < 0.5)]
    assert row["spikes_ms"] == (1_000 * drawn.t).round(1).tolist() != []
    assert len(found["film"]["cells"]) == ((spikes.trial == 0) & (spikes.t < 0.15)).sum()
    assert "DNp01" in app.get("/api/activation/rates.csv").text and "Activation: " in app.get("/api/report").text

    slip = app.post("/api/activation", json={"cells": "LC44"})
    assert slip.status_code == 400 and app.get("/api/activation").json()["result"] == found


def test_a_screen_goes_on_through_a_switch_of_game_and_ignores_the_interventions(app):
    post(app, "interventions", action="silence", name="medulla")
    post(app, "screen", cells="cord, L2", episodes=2, max_steps=15)
    post(app, "control", task="forage", brain="circuit80")
    until_ready(app)
    found = finished(app, "screen")["result"]
    assert found["complete"] and found["brain"]["name"] == "small" and found["settings"]["rules"]["rows"] < 10
    assert found["intact"]["mean"] > 1 and {group["name"] for group in found["groups"]} == {"cord", "L2"}
    assert app.post("/api/screen", json={"cells": "L2"}).status_code == 400
    post(app, "control", line="rule")
    assert "runs a brain" in app.post("/api/screen", json={"cells": "LC9"}).text
    post(app, "control", line="reflex")
