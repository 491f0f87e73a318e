"""What to say of an unknown keyword. Those of matplotlib, mediapy and imageio are answered with ours."""

from __future__ import annotations

import re
from collections.abc import Collection
from difflib import get_close_matches

from ._options import FractalOptions, FramesOptions, LifeOptions, MazeOptions

#: Spellings that are less alike than this are different words, as `norm` and `format` are.
LEAST_LIKENESS = 0.8
GENERAL_HINT = "`gridreel COMMAND --help` lists the options"
#: The keywords that any of our calls has.
OURS = {name for call in (FramesOptions, FractalOptions, LifeOptions, MazeOptions) for name in call.__annotations__}
#: Only the calls that take users' own frames have this keyword.
SIGN_OF_FRAMES = "using"
#: These belong to one frame, and so Recorder.add takes them.
OF_ONE_FRAME = ("marks", "dots", "lines", "arrows", "plot")

#: Other libraries' keywords, with the answers to them. Our keywords are in backticks, and the first answer that names
#: only keywords of the call is given. An answer that starts with FRAMES is only for the calls that take users' frames.
FRAMES = "frames: "
ANSWERS: dict[str, list[str]] = {
    # Colours, as in imshow.
    "cmap colormap": ["use `palette`", "use `colors`, or `fg` and `bg`", "use `fg` and `bg`"],
    "norm vmin vmax": ["these cells are not numbers to scale; `palette` sets their colours", "use `fg` and `bg`"],
    "clim": ["use `vmin` and `vmax`"],
    "colorizer": ["use `cmap` and `norm`", "use `palette`"],
    "center": ["`vcenter` is the number in the middle of the colours", "`region` chooses the cells"],
    "colorbar cbar": ["use `legend`"],
    "alpha": ['give a colour its own opacity, as in `fg`="#ff000080"'],
    "facecolor facecolors fc background": ["use `bg`"],
    "transparent transparency": ['use `bg`="transparent"'],
    "edgecolor edgecolors ec": ["`grid` colours the lines between cells"],
    "c": ["`dots` draws points in colours", "`colors` gives each value a colour", "use `fg`"],
    "color colors": ["use `fg`"],
    "plotnonfinite": ["NaN always has the colour `bg`"],
    # Pixels and places, as in imshow and savefig.
    "interpolation interpolation_stage resample filternorm filterrad downsample": [
        "enlarged cells are always sharp, and `filter` says how cells become pixels when they shrink"
    ],
    "pixelated": ["enlarged cells are always sharp"],
    "aspect": ['cells are square, unless `size` stretches them, as in "800x200!"'],
    "origin": ["row 0 is always at the top here"],
    "extent xlim ylim": ["`region` chooses the cells that are drawn"],
    "figsize": ["`size` is in pixels, as in (800, 600), and `paper` is for print"],
    "width height shape": ["`size` is in pixels, as in (800, 600), and `region` is in cells"],
    "bbox_inches bbox_extra_artists pad_inches tight_layout constrained_layout layout": [
        "the picture is always cropped to fit, and `margin` adds room around it"
    ],
    "border frameon": ["there is no frame around the picture; `margin` adds room, and `grid` draws lines"],
    "orientation": ["use `landscape` with `paper`"],
    "papertype": ["use `paper`"],
    # Lettering.
    "suptitle": ["use `title`"],
    "label": ['`legend`="label" names the colour bar, and `names` the values', "use `title`"],
    "labels": ["`names` names the values in a legend", "use `legend`"],
    "titles": [FRAMES + "a dict of runs gives a panel for each, with its key as the label", "use `title`"],
    "xlabel ylabel": ["there are no axes here; use `title` or `caption_text`"],
    "fontsize": ["use `font_size`", "the lettering follows the picture's `size`"],
    "fontname fontfamily": ["`font` takes a font's file"],
    "metadata": ["the file keeps the `title`, and no other text of yours"],
    # Panels, as in subplots.
    "nrows ncols columns": ["a dict of runs gives a panel for each, and `columns` says how many go across"],
    "sharex sharey squeeze width_ratios height_ratios subplot_kw gridspec_kw": [
        FRAMES + "there are no axes to set up; a dict of runs gives panels side by side"
    ],
    # Points and arrows, as in scatter and quiver.
    "x y s marker markersize": ["`dots` draws points over a frame", FRAMES + "Recorder.add draws points over a frame"],
    "linewidth linewidths lw linestyle": [
        "`lines` draws paths over a frame",
        "`wall` is the thickness of a maze's lines",
        FRAMES + "Recorder.add draws paths over a frame",
        "`grid` draws lines between cells",
    ],
    "U V u v angles pivot units scale_units headwidth headlength headaxislength minshaft minlength": [
        "`arrows` draws vectors over a frame",
        FRAMES + "Recorder.add draws arrows over a frame",
    ],
    # Time, as in FuncAnimation.
    "interval": ["use `delay`, which is in seconds and not milliseconds"],
    "framerate frame_rate rate": ["use `fps`"],
    "repeat": ["`loop`=1 plays once, and `loop`=0 for ever"],
    "repeat_delay": ["`hold` is the last frame's time, in seconds and not milliseconds"],
    "frames save_count": ["`steps` is the last frame to draw", "a Recorder takes every frame that is added"],
    "func init_func fargs event_source": [FRAMES + "there is no callback; make the frames in a generator or a loop"],
    "blit cache_frame_data subrectangles disposal": ["leave it out, since only what changes is stored anyway"],
    "progress_callback": ["a progress bar shows by itself, unless you give `quiet`"],
    "autoplay controls": ["`player`=True has controls", "a path that ends in .html gets a player with controls"],
    "return_html html_class embed_frames default_mode": ["save to a path that ends in .html for a page with a player"],
    # Files and encoders.
    "fname filename uri path": ["the path is the first argument of save"],
    "X data im ims image images videos": [FRAMES + "the frames are an argument of save, show or Recorder.add"],
    "writer codec plugin backend extension format_hint": ["the path's extension chooses the encoder, or `format` does"],
    "bitrate bps qp crf quality": ["video has one quality, and `effort` makes the lossless formats smaller"],
    "optimize compress_level compression lossless": ["`effort` trades time for bytes, and never changes a pixel"],
    "palettesize quantizer": ["a GIF's palette is chosen for you, and an .apng or a .webp keeps every colour"],
    "macro_block_size": ["video is never rescaled, and `canvas` sets its exact size"],
    "extra_args ffmpeg_args ffmpeg_params input_params output_params ffmpeg_log_level ffmpeg_timeout pixelformat "
    "encoded_format in_pixel_format out_pixel_format audio_path audio_codec": [
        "ffmpeg's settings are fixed; for others, save an .apng and run ffmpeg on that"
    ],
    "mode dtype input_format is_batch": [
        "the frames' shape and type are detected, and `read_as` settles a doubt",
        "the frames' shape and type are detected",
    ],
    "savefig_kwargs pil_kwargs fig_kw": ["give each option as a keyword of its own"],
    "fig ax num extra_anim url zorder animated": ["leave it out, since gridreel draws with no figure or axes"],
    # Our own, which not every call has.
    "player": ["that is for show; a path that ends in .html gets a player"],
    "watch": ["that is for save and Recorder"],
}
ANSWERS_BY_KEYWORD = {keyword: answers for keywords, answers in ANSWERS.items() for keyword in keywords.split()}


def hint_for(keyword: str, known: Collection[str]) -> str:
    """`known` has the keywords of the call, and no other is named."""
    if keyword in OF_ONE_FRAME:
        return "it goes to Recorder.add, with its frame" if SIGN_OF_FRAMES in known else "that is for your own frames"
    is_spelled_right = keyword in ANSWERS_BY_KEYWORD or keyword in OURS
    meant = keyword if is_spelled_right else nearest(keyword.lower(), [*known, *ANSWERS_BY_KEYWORD])
    if meant is None:
        return GENERAL_HINT
    if meant in known:
        return f"the nearest is `{meant}`"
    for answer in ANSWERS_BY_KEYWORD.get(meant, []):
        if suits(answer, known):
            return answer.removeprefix(FRAMES)
    return f"this call does not take it, and {GENERAL_HINT}"


def nearest(keyword: str, words: list[str]) -> str | None:
    """The word that `keyword` may be a slip for. Two swapped letters are much of a short word, so those count too."""
    alike = get_close_matches(keyword, words, n=1, cutoff=LEAST_LIKENESS)
    reordered = [word for word in words if sorted(word) == sorted(keyword)]
    return next(iter(alike + reordered), None)


def suits(answer: str, known: Collection[str]) -> bool:
    if answer.startswith(FRAMES) and SIGN_OF_FRAMES not in known:
        return False
    return all(name in known for name in re.findall(r"`(\w+)`", answer))
