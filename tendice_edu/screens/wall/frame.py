"""The frame that fills a projector's screen. `screen.js` enlarges what is in it until it just fits."""

from tendice_edu import markup as h
from tendice_edu.locales import _


def frame(content: h.Node, *tools: h.Node, scene: str | None = None) -> h.Element:
    """`tools` are the teacher's, and stay small. Within one `scene`, such as a game, the size holds still."""
    return h.div(".td-wall")[
        h.div(".td-wall-view", data_wall=True, data_scene=scene)[h.div(".td-wall-content.td-stack")[content]],
        h.div(".td-wall-tools.td-row")[
            tools,
            h.button(".td-button.td-quiet", type="button", data_full_screen=True)[
                h.span(".td-wall-enter")[_("Full screen")], h.span(".td-wall-leave")[_("Leave full screen")]
            ],
        ],
    ]
