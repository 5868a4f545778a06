import shutil
from pathlib import Path

import tendice_edu as td
from tendice_edu.hosts.site.copies import Copies
from tendice_edu.workspace import Workspace

SAMPLES = Path(__file__).parents[2] / "samples"


def test_work_lacks_a_copy_until_its_newest_record_has_left_the_browser():
    workspace = Workspace.of_user()
    workspace.progress.mkdir(parents=True)
    shutil.copy(SAMPLES / "progress-2.jsonl", workspace.progress)
    copies = Copies(workspace)
    assert copies.lacking(afresh=True) == ["Zoë"]
    shutil.copy(SAMPLES / "copies-1.json", workspace.own / "copies.json")
    assert copies.lacking(afresh=True) == []
    coach = td.Coach("Zoë", seed=1)
    coach.record(coach.next_puzzle(), correct=True)
    assert copies.lacking(afresh=False) == ["Zoë"]
    copies.add(coach.path.name, coach.path.read_bytes())
    assert copies.lacking(afresh=False) == []
