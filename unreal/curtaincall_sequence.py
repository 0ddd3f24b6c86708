"""Builds a close-up as a Level Sequence."""

from __future__ import annotations

from typing import cast

import unreal

import curtaincall_data as data
from curtaincall_editor import loaded_or_new, subsystem

FRAMES_PER_SECOND = 30


def empty_sequence(folder: str, name: str) -> unreal.LevelSequence:
    sequence = loaded_or_new(folder, name, unreal.LevelSequence, unreal.LevelSequenceFactoryNew())
    for binding in sequence.get_bindings():
        binding.remove()
    for track in sequence.get_tracks():
        sequence.remove_track(track)
    return sequence


def add_keys(track: unreal.MovieSceneTrack, keys: list[data.CameraKey], values_by_channel: list[list[float]]) -> None:
    section = track.add_section()
    section.set_start_frame_bounded(False)
    section.set_end_frame_bounded(False)
    modes = unreal.MovieSceneKeyInterpolation
    # A transform's last three channels are its scale, which is left alone.
    for channel, values in zip(section.get_all_channels(), values_by_channel, strict=False):
        if isinstance(channel, (unreal.MovieSceneScriptingDoubleChannel, unreal.MovieSceneScriptingFloatChannel)):
            for key, value in zip(keys, values, strict=True):
                frame, within = data.frame_at(key["time"], FRAMES_PER_SECOND)
                mode = modes.CONSTANT if key["cuts_after"] else modes.LINEAR
                channel.add_key(unreal.FrameNumber(frame), value, within, interpolation=mode)


def set_up_lens(lens: unreal.CineCameraComponent, close_up: data.CloseUp) -> list[float]:
    """Returns the focal length at each key."""
    width = lens.filmback.sensor_width
    focal_lengths = [data.focal_length_mm(key["fov"], width) for key in close_up["keys"]]
    # The lens would clamp a focal length outside its range, and blur an MVP outside its focus.
    lens.lens_settings.min_focal_length = min(focal_lengths)
    lens.lens_settings.max_focal_length = max(focal_lengths)
    lens.focus_settings.focus_method = unreal.CameraFocusMethod.DISABLE
    # A cine camera takes its aspect from its sensor.
    lens.filmback = unreal.CameraFilmbackSettings(sensor_width=width, sensor_height=width / close_up["aspect"])
    lens.constrain_aspect_ratio = close_up["axis"] == "constrained"
    rules = unreal.AspectRatioAxisConstraint
    lens.override_aspect_ratio_axis_constraint = True
    lens.aspect_ratio_axis_constraint = {
        "maintain_x": rules.ASPECT_RATIO_MAINTAIN_XFOV,
        "maintain_y": rules.ASPECT_RATIO_MAINTAIN_YFOV,
        "major_axis": rules.ASPECT_RATIO_MAJOR_AXIS_FOV,
        "constrained": rules.ASPECT_RATIO_MAINTAIN_XFOV,
    }[close_up["axis"]]
    return focal_lengths


def build_close_up(close_up: data.CloseUp, folder: str) -> None:
    """Its keys are from the middle of the MVP's capsule, so play it with the MVP as its Transform Origin Actor."""
    keys = close_up["keys"]
    sequence = empty_sequence(folder, close_up["name"])
    end_frame = data.frame_at(keys[-1]["time"], FRAMES_PER_SECOND)[0] + 1
    sequence.set_display_rate(unreal.FrameRate(FRAMES_PER_SECOND, 1))
    sequence.set_playback_start(0)
    sequence.set_playback_end(end_frame)

    actors = subsystem(unreal.EditorActorSubsystem)
    actor = cast(
        unreal.CineCameraActor, actors.spawn_actor_from_class(unreal.CineCameraActor.static_class(), unreal.Vector())
    )
    try:
        lens = actor.get_cine_camera_component()
        focal_lengths = set_up_lens(lens, close_up)
        camera = sequence.add_spawnable_from_instance(actor)
        component = sequence.add_possessable(lens)
        component.set_parent(camera)
        # Binding the component also bound its actor, which is about to be destroyed.
        for binding in sequence.get_bindings():
            if binding not in (camera, component):
                binding.remove()
    finally:
        actors.destroy_actor(actor)

    add_keys(camera.add_track(unreal.MovieScene3DTransformTrack.static_class()), keys, data.transform_channels(keys))
    zoom = cast(unreal.MovieSceneFloatTrack, component.add_track(unreal.MovieSceneFloatTrack.static_class()))
    zoom.set_property_name_and_path(unreal.Name("CurrentFocalLength"), "CurrentFocalLength")
    add_keys(zoom, keys, [focal_lengths])
    cut = sequence.add_track(unreal.MovieSceneCameraCutTrack.static_class()).add_section()
    cut.set_range(0, end_frame)
    cast(unreal.MovieSceneCameraCutSection, cut).set_camera_binding_id(sequence.get_binding_id(camera))
