"""Sentence starters. They are in the language being learnt, so they stay out of the catalogues."""

_STARTERS: dict[str, dict[str, tuple[str, ...]]] = {
    "en": {
        "choosing": ("I have an idea!", "What does … mean?", "Shall we roll again?"),
        "guessing": ("I think it is…", "because…", "Maybe it is…", "I agree.", "I don’t agree."),
        "hinting": ("No, that’s not it.", "My hint is…"),
        "ended": ("My idea was…", "because…", "It makes me think of…", "Well done!"),
    },
    "fr": {
        "choosing": ("J’ai une idée\u00a0!", "Que veut dire…\u00a0?", "On relance les dés\u00a0?"),
        "guessing": (
            "Je pense que c’est…",
            "parce que…",
            "C’est peut-être…",
            "Je suis d’accord.",
            "Je ne suis pas d’accord.",
        ),
        "hinting": ("Non, ce n’est pas ça.", "Mon indice est…"),
        "ended": ("Mon idée, c’était…", "parce que…", "Ça me fait penser à…", "Bravo\u00a0!"),
    },
    "es": {
        "choosing": ("¡Tengo una idea!", "¿Qué significa…?", "¿Tiramos otra vez?"),
        "guessing": (
            "Creo que es…",
            "porque…",
            "A lo mejor es…",
            "Estoy de acuerdo.",
            "No estoy de acuerdo.",
        ),
        "hinting": ("No, no es eso.", "Mi pista es…"),
        "ended": ("Mi idea era…", "porque…", "Me hace pensar en…", "¡Muy bien!"),
    },
    "de": {
        "choosing": ("Ich habe eine Idee!", "Was bedeutet …?", "Würfeln wir noch einmal?"),
        "guessing": (
            "Ich glaube, es ist …",
            "weil …",
            "Vielleicht ist es …",
            "Das glaube ich auch.",
            "Das glaube ich nicht.",
        ),
        "hinting": ("Nein, das ist es nicht.", "Mein Tipp ist …"),
        "ended": ("Meine Idee war …", "weil …", "Das erinnert mich an …", "Gut gemacht!"),
    },
}


def starters(language: str, stage: str) -> tuple[str, ...]:
    """Return things to say at this stage of a round: none in a language other than the four."""
    return _STARTERS.get(language, {}).get(stage, ())
