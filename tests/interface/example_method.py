"""Looks for the manual's example method. test_options.py runs this on a copy of keyx that has it."""

import io
import json
import shlex
import zipfile
from pathlib import Path

from streamlit import user_info
from streamlit.testing.v1 import AppTest

from keyx.analyses.evaluation.sweeps import PARAMETERS, sweep
from keyx.analyses.explanations.columns import columns_of
from keyx.analyses.review.study_design import contender_for
from keyx.app.visitor import header_for
from keyx.cli import main
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import Settings
from keyx.exports.command_line import command_files, extract_command
from keyx.exports.methods_paragraph import methods_paragraph
from keyx.storage.workspace import SAMPLE, Workspace
from keyx.storage.workspace.stored_settings import settings_from
from keyx.support.paths import owners_home

user_info._get_user_info = lambda: {"workspace": header_for(owners_home())}
FORMS = {
    "dialog": "from keyx.app.ui.shared.method_settings import method_settings; method_settings()",
    "variant": "from keyx.app.ui.review.contender_picker import contender_picker; contender_picker(view, [])",
    "column": "from keyx.app.ui.compare.column_picker import column_picker; column_picker(view)",
}


def opened(form):
    view = "from keyx.app.ui.shared.fit_controls import current_view; view = current_view()"
    app = AppTest.from_string(f"{view}\n{FORMS[form]}", default_timeout=90)
    app.session_state["more methods"] = True  # As after a click on "More…".
    return app.run()


def decay_slider(app):
    (slider,) = [slider for slider in app.slider if slider.label == "Decay"]
    assert (slider.min, slider.max, slider.help) == (0, 4, "How fast a word's head start falls.")
    return slider


corpus, usual = sample_corpus(), Settings("position")

decay_slider(opened("dialog")).set_value(3.0).run()
steep = settings_from(
    Workspace(owners_home()).corpora.preferences(SAMPLE)["settings"] | {"method": "position"},
    Workspace(owners_home()),
)
assert steep.decay == 3
phrases = [[found.phrase for found in each] for each in corpus.keyphrases(steep, 5)]
assert phrases != [[found.phrase for found in each] for each in corpus.keyphrases(usual, 5)]

app = opened("variant").button[0].click().run()
app.button[0].click()  # AppTest reruns the whole page, which would close the dialog.
assert decay_slider(app.selectbox[0].set_value("position").run()).value == 3
assert contender_for(steep, usual).label == "Position (decay 3)"

app = opened("column")
app.button_group[0].set_value("Your own columns").run()
assert decay_slider(app.selectbox[0].set_value("position").run()).value == 3
assert [column.name for column in columns_of([usual, steep])] == ["Position (decay 1)", "Position (decay 3)"]

swept = [name for name, parameter in PARAMETERS.items() if parameter.applies_to("position")]
assert sorted(swept) == ["damping", "decay", "top", "window"] and not PARAMETERS["decay"].applies_to("sr")
curve = sweep(corpus, range(10), steep, PARAMETERS["decay"], 5)
assert curve.current == 3 and len({estimate.value for estimate in curve.curve().values()}) > 1

paragraph = methods_paragraph(corpus, steep, 5)
assert "decay 3" in paragraph and "Florescu, C." in paragraph and "LDA" not in paragraph

command = extract_command(corpus, steep, 5)
zipfile.ZipFile(io.BytesIO(command_files(corpus, steep, 5))).extractall()
assert "--decay 3" in command and main([*shlex.split(command)[1:], "-o", "out.jsonl"]) == 0
lines = map(json.loads, Path("out.jsonl").read_text(encoding="utf-8").splitlines())
assert [[found["phrase"] for found in line["keyphrases"]] for line in lines] == phrases
assert main([*shlex.split(command)[1:], "--decay", "5"]) == 1
