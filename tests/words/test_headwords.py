import random

import pytest

from tendice_edu.words.languages.headwords import headword

CASES = """
fr | chat (m) | chat | | m
fr | maison n.f. | maison | | f
fr | l’eau (f) | eau | l’ | f
fr | les gens (m pl) | gens | les | m
fr | chat (le) | chat | le | m
fr | élève (m/f) | élève | |
fr | grand(e) | grand, grande | |
fr | petit (e) | petit, petite | |
fr | un(e) ami(e) | ami, amie | un, une |
fr | bon(ne) | bon, bonne | |
fr | heureux, -euse | heureux, heureuse | |
fr | heureux(se) | heureux, heureuse | |
fr | sportif/ve | sportif, sportive | |
fr | acteur/-trice | acteur, actrice | |
fr | boulanger(-ère) | boulanger, boulangère | |
fr | italien(ienne) | italien, italienne | |
fr | le cheval, -aux | cheval, chevaux | le | m
fr | beau / belle | beau, belle | |
fr | se lever | se lever, lever | |
fr | s’appeler | s’appeler, appeler | |
fr | (se) laver | se laver, laver | |
fr | téléphoner à qn | téléphoner | |
fr | la pomme de terre | pomme de terre | la | f
fr | Ça va, et toi ? | Ça va, et toi ? | |
es | el/la estudiante | estudiante | el, la |
es | el niño / la niña | niño, niña | el, la |
es | alto/a | alto, alta | |
es | inglés, -a | inglés, inglesa | |
es | el/la profesor(a) | profesor, profesora | el, la |
es | el agua (f) | agua | el | f
es | levantarse | levantarse, levantar | |
es | poder (ue) | poder | |
es | la clase | clase | la | f
de | die Sonne, -n | Sonne, Sonnen | die | f
de | das Haus, ¨-er | Haus, Häuser | das | n
de | der Apfel, Ä- | Apfel, Äpfel | der | m
de | der Fußball (¨e) | Fußball, Fußbälle | der | m
de | der Lehrer, - | Lehrer | der | m
de | das Buch, die Bücher | Buch, Bücher | das | n
de | Sonne, die | Sonne | die | f
de | r Hund, -e | Hund, Hunde | der | m
de | Kind (n) | Kind | | n
de | die Eltern (Pl.) | Eltern | die |
de | der/die Lehrer/in | Lehrer, Lehrerin | der, die |
de | Schüler*in | Schüler, Schülerin | |
de | sich waschen | sich waschen, waschen | |
de | auf·stehen | aufstehen | |
de | helfen + Dat. | helfen | |
en | to run | run | to |
en | (to) help sb | help | to |
en | run (n) | run | |
en | colo(u)r | color, colour | |
en | go, went, gone | go, went, gone | |
en | big, large (size) | big, large | |
it | bello/a | bello, bella | |
cy | cath (-od) | cath, cathod | |
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_textbook_form_gives_its_plain_words(case):
    language, text, *expected = map(str.strip, case.split("|"))
    read = headword(text, language)
    assert [", ".join(read.forms), ", ".join(read.articles), read.gender or ""] == expected


def test_a_headword_is_spoken_without_its_marks():
    assert headword("die Sonne, -n", "de").spoken == "die Sonne"
    assert headword("l’ami(e)", "fr").spoken == "l’ami"


def test_any_text_has_a_form():
    chance = random.Random(1)
    pieces = ["la", "der", "se", "e", "m", "Haus", " ", *"()[]/,-¨+|'…\\"]
    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 7)))
        assert all(headword(text, chance.choice(["fr", "de", "es", "it"])).forms) or not text.strip()
