"""Trades files between an Unreal project and Curtain Call. Run it with Tools > Execute Python Script.

It needs Unreal 5.4 or later, and these plug-ins: Python Editor Script Plugin, Editor Scripting Utilities,
Sequencer Scripting and glTF Exporter. It has been tested against a stand-in, but it has never been run in an editor.

Pull writes a scene. First select the actor that the party stands on, and in the Content Browser the camera table,
the body table, the characters' Blueprints and any of their animations.

Push is offered when the script lies in a hand-off. First select the tables in the Content Browser, and open the level.
"""

import sys
from pathlib import Path

import unreal

HERE = Path(__file__).resolve().parent
# Each plug-in is known by a class that it adds.
PLUG_INS = {
    "Editor Scripting Utilities": "EditorDialog",
    "Sequencer Scripting": "MovieSceneScriptingDoubleChannel",
    "glTF Exporter": "GLTFExporter",
}


def pull_or_push() -> None:
    from curtaincall_data import RefusedError
    from curtaincall_editor import show
    from curtaincall_pull import pull
    from curtaincall_push import push

    answer = unreal.AppReturnType.NO
    if (HERE / "push.json").exists():
        question = "Push this hand-off into the project?\n\nNo pulls a new scene out of it."
        answer = show(question, [], unreal.AppMsgType.YES_NO_CANCEL)
    try:
        if answer == unreal.AppReturnType.YES:
            push(HERE.parent)
        elif answer == unreal.AppReturnType.NO:
            pull()
    except RefusedError as refusal:
        heading, *lines = str(refusal).split("\n")
        show(heading, lines, unreal.AppMsgType.OK)


def main() -> None:
    if missing := [name for name, added in PLUG_INS.items() if not hasattr(unreal, added)]:
        # There may be no dialogs, but the editor shows an error that ends a script.
        raise RuntimeError(f"Turn on {' and '.join(missing)} in Edit > Plugins, and restart the editor.")
    # The editor keeps modules between runs, and those may be another hand-off's.
    for name in [name for name in sys.modules if name.startswith("curtaincall_")]:
        del sys.modules[name]
    sys.path.insert(0, str(HERE))
    try:
        pull_or_push()
    finally:
        sys.path.remove(str(HERE))


if __name__ == "__main__":
    main()
