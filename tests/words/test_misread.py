"""Kinds of list that are easy to misread: a sample of each, and others of its kind."""

import json
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.locales import speaking
from tendice_edu.spreadsheets.class_list import parse_class_list, read_class_list, understand_class
from tendice_edu.words.lists.flashcards import flashcards
from tendice_edu.words.lists.pack_format import dump_pack

SAMPLES = Path(__file__).parent.parent / "samples" / "misread"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def read(text, language=None, **options):
    return td.read_words(text.encode(), language, **options)


def summary(words):
    return " | ".join("=".join(filter(None, (entry.word, entry.translation))) for entry in words)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_expected(name):
    case = EXPECTED[name]
    if case["command"] == "names":
        assert list(read_class_list(SAMPLES / name).names) == case["expected"]
    else:
        words = td.read_words(SAMPLES / name, case["language"])
        assert [[entry.word, entry.translation] for entry in words] == case["expected"]


# Each list's language, what it means, and ways to write it.
WORDS = {
    "counts": (
        "fr",
        "maison | aller | vite | jour",
        "maison\t5120\naller\t4877\nvite\t310\njour\t92",
        "rank,word,count\n1,maison,5120\n2,aller,4877\n3,vite,310\n4,jour,92",
        "mot;fréquence par million\nmaison;512,4\naller;487,7\nvite;31,0\njour;9,2",
        "token,zipf\nmaison,5.1\naller,4.8\nvite,3.1\njour,2.2",
        "5120,maison\n4877,aller\n310,vite\n92,jour",
        "maison,1\naller,2\nvite,3\njour,4",
        "Word,Times seen\nmaison,4\naller,4\nvite,1\njour,2",
        "maison 5120\naller 4877\nvite 310\njour 92",
    ),
    "counts beside translations": (
        "de",
        "Haus=house | gehen=go | schnell=fast",
        "Haus,311,house\ngehen,204,go\nschnell,9,fast",
        "lemma;n;gloss\nHaus;311;house\ngehen;204;go\nschnell;9;fast",
    ),
    "numbers that are meanings": ("cy", "un=1 | dau=2 | deg=10", "un,1\ndau,2\ndeg,10"),
    "styles and signs": (
        "es",
        "la nube=cloud | correr=to run, to jog | el río=river, stream | lento=slow, late",
        *(
            "\n".join(
                pattern.format(*pair)
                for pair in [
                    ("la nube", "cloud"),
                    ("correr", "to run, to jog"),
                    ("el río", "river, stream"),
                    ("lento", "slow, late"),
                ]
            )
            for pattern in [
                *("- {} `{}`", "1. **{}** *{}*", "* __{}__ _{}_", "- `{}` {}", "- **{}** {}", "`{}` - `{}`"),
                *("| **{}** | `{}` |", "- **{}**: `{}`", "**{}:** {}", "***{}*** (`{}`)"),
                *(
                    f"{{}}{sign}{{}}"
                    for sign in [" @@ ", " ~ ", " / ", " >> ", "^", " § ", " <> ", "%%", " ;; "]
                ),
                *(
                    f"{{}}{sign}{{}}"
                    for sign in [" || ", " :: ", " + ", " ¦ ", " // ", " ✦ ", "~~~", " _ ", " & "]
                ),
            ]
        ),
    ),
    "a plural after the translation": (
        "it",
        "uovo=egg | lago=lake | prato=meadow | uomo=man",
        "uovo (egg) -- uova\nlago (lake) -- laghi\nprato (meadow) -- prati\nuomo (man) -- uomini",
        "* uovo (egg) – pl. uova\n* lago (lake)\n* prato (meadow)\n* uomo (man) – pl. uomini",
        "uovo - egg - uova\nlago - lake\nprato - meadow\nuomo - man - uomini",
        "uovo: egg -- uova\nlago: lake\nprato: meadow\nuomo: man",
        "uovo - uova - egg\nlago - laghi - lake\nprato - prati - meadow\nuomo - uomini - man",
        "uovo [egg] - uova\nlago [lake] - laghi\nprato [meadow] - prati\nuomo [man]",
    ),
    "plural marks": (
        "de",
        "das Haus=house | der Lehrer=teacher | die Frau=woman | laufen=run",
        'das Haus, "-er\thouse\nder Lehrer, -\tteacher\ndie Frau, -en\twoman\nlaufen\trun',
        "das Haus (¨-er);house\nder Lehrer (-);teacher\ndie Frau (-en);woman\nlaufen;run",
        'Wort,Englisch\n"das Haus, -¨er",house\n"der Lehrer, –",teacher\n"die Frau, en",woman\nlaufen,run',
        "das Haus, die Häuser\thouse\nder Lehrer, Lehrer\tteacher\ndie Frau, Pl. Frauen\twoman\nlaufen\trun",
        "das Haus;¨-er;house\nder Lehrer;-;teacher\ndie Frau;-en;woman\nlaufen;;run",
        "das Haus, -ä-er\thouse\nder Lehrer, -s, -\tteacher\ndie Frau,-en\twoman\nlaufen\trun",
    ),
    "swapped sides, Dutch": (
        "nl",
        "vork=fork | hek=fence | kussen=pillow | moe=tired | lepel=spoon",
        "fork,vork\nfence,hek\npillow,kussen\ntired,moe\nspoon,lepel",
        "vork,fork\nhek,fence\nkussen,pillow\nmoe,tired\nlepel,spoon",
    ),
    "swapped sides, Italian": (
        "it",
        "la casa=la maison | il cane=le chien | mangiare=manger | la luna=la lune",
        "la maison;la casa\nle chien;il cane\nmanger;mangiare\nla lune;la luna",
        "la casa;la maison\nil cane;le chien\nmangiare;manger\nla luna;la lune",
    ),
    "swapped sides, Ukrainian": ("uk", "кіт=kot | вода=woda", "kot - кіт\nwoda - вода"),
    "sparse columns": (
        "en",
        "fork=tenedor | fence=valla | tired=cansado | bridge=puente",
        "English,Meaning 2,Spanish\nfork,,tenedor\nfence,cerca,valla\ntired,,cansado\nbridge,,puente",
        "fork,,tenedor\nfence,cerca,valla\ntired,,cansado\nbridge,,puente",
        "word;alt;castellà\nfork;;tenedor\nfence;hedge;valla\ntired;;cansado\nbridge;;puente",
        "espagnol;sens2;anglais;sens2\ntenedor;;fork;\nvalla;cerca;fence;\ncansado;;tired;weary\npuente;;bridge;",
    ),
    "verb tables": (
        "en",
        "sing=chanter | drink=boire | go=aller | write=écrire",
        "sing;sang;sung;chanter\ndrink;drank;drunk;boire\ngo;went;gone;aller\nwrite;wrote;written;écrire",
        "Base verbale,Prétérit,Participe passé,Traduction\nsing,sang,sung,chanter\ndrink,drank,drunk,boire\n"
        "go,went,gone,aller\nwrite,wrote,written,écrire",
        "Type,Infinitive,Simple past,Past "
        "participle,French\nI,sing,sang,sung,chanter\nI,drink,drank,drunk,boire\n"
        "II,go,went,gone,aller\nII,write,wrote,written,écrire",
        "chanter\tsing\tsang\tsung\nboire\tdrink\tdrank\tdrunk\naller\tgo\twent\tgone\nécrire\twrite\twrote\twritten",
        "set,verb,v2,v3,meaning\nA,sing,sang,sung,chanter\nA,drink,drank,drunk,boire\nB,go,went,gone,aller\n"
        "B,write,wrote,written,écrire",
    ),
    "conjugations": (
        "es",
        "hablar=speak | comer=eat | vivir=live",
        "conj.;infinitivo;yo;tú;él;nosotros;significado\n-ar;hablar;hablo;hablas;habla;hablamos;speak\n"
        "-er;comer;como;comes;come;comemos;eat\n-ir;vivir;vivo;vives;vive;vivimos;live",
        "A,hablar,hablo,hablas,speak\nB,comer,como,comes,eat\nB,vivir,vivo,vives,live",
    ),
    "a code is a word too": ("de", "es=it | er=he | sie=she", "es,it\ner,he\nsie,she"),
}


@pytest.mark.parametrize("kind", WORDS)
def test_other_word_lists_of_each_kind(kind):
    language, expected, *texts = WORDS[kind]
    assert {text: found for text in texts if (found := summary(read(text, language))) != expected} == {}


NAMES = {
    "Ada Lee | Bo Fox": [
        "First name,Last name,Role\nAda,Lee,Student\nPat,Doe,Teacher\nBo,Fox,Student\nKim,Fox,Parent",
        "Vorname;Nachname;Rolle\nUte;Alt;Lehrkraft\nAda;Lee;Schülerin\nBo;Fox;Schüler",
        "Nom;Prénom;Profil\nLee;Ada;Élève\nFox;Bo;Élève\nRoy;Luc;Enseignant\nRoy;Eva;AESH",
        "name,email,enrollment\nAda Lee,a@x.org,StudentEnrollment\nBo Fox,b@x.org,StudentEnrollment\n"
        "Pat Doe,p@x.org,TaEnrollment",
        "firstname,lastname,course1,role1\nAda,Lee,m,student\nBo,Fox,m,student\nPat,Doe,m,editingteacher",
        "Ada,Lee,student\nBo,Fox,student\nPat,Doe,teacher",
        "Name,is_teacher\nAda Lee,false\nPat Doe,true\nBo Fox,false",
        "Teachers\nPat Doe\nKim Roy\nStudents\nAda Lee\nBo Fox",
        "Ada Lee\nBo Fox\nMrs Okafor\nPat Doe (teacher)",
        "Pupil,Contact,Relationship\nAda Lee,Pat Lee,Mother\nBo Fox,Kim Fox,Parent",
        "First Name [Required],Last Name [Required],Email Address "
        "[Required]\nAda,Lee,a@x.org\nBo,Fox,b@x.org",
        "Identifiant (USERNAME);Nom complet (FULL_NAME);Type (USER_TYPE)\nal;Ada Lee;LEARNER\nbf;Bo "
        "Fox;LEARNER\npd;Pat Doe;FACILITY_COACH",
        "Surname (legal)*,Given name (legal)*,Year\nLee,Ada,4\nFox,Bo,4",
        "Student,ID,Quiz 1\nPoints Possible,,10\nAda Lee,1,9\nBo Fox,2,8\nTest Student,9,\nClass "
        "average,,8.5",
        "First name,Last name,Quiz\nMax,Points,10\nAda,Lee,9\nBo,Fox,8\n,Overall average,8.5",
        "Nom,Note\nBarème,20\nAda Lee,12\nBo Fox,15\nMoyenne de la classe,13",
        "Name;Test 1\nAda Lee;2\nBo Fox;3\nDurchschnitt;2,5",
        "Kurzname;Langname;Vorname\nLeeAda;Lee;Ada\nFoxBo;Fox;Bo",
        "name,foreName,longName\nlee.ada,Ada,Lee\nfox.bo,Bo,Fox",
        "Name,Full name\nalee4,Ada Lee\nbfox2,Bo Fox",
        "Name,Display name\nalee,Ada Lee\nbfox,Bo Fox",
        "alee,Ada,Lee\nbfox,Bo,Fox",
        "Username,Oppilas\nalee,Ada Lee\nbfox,Bo Fox",
        "Name,First name\nAda Lee,Ada\nBo Fox,Bo",
    ],
    "Ada | Bo": ["name\tforeName\nLeeAda\tAda\nFoxBo\tBo"],
    "alee | bfox": [
        "Username\nalee\nbfox",
        "User ID,Login,Password\n1,alee,sun\n2,bfox,moon",
        "Benutzername;Klasse\nalee;4b\nbfox;4b",
        "SIS ID,Username,Student Number,School SIS ID\n1,alee,7,3\n2,bfox,8,3",
    ],
    "Student A | Student B": [
        "Student A\nStudent B",
        "Student\nStudent A\nStudent B",
        "Student A,4B\nStudent B,4B",
    ],
    "Élève D | Élève E | Élève L": ["Élève D\nÉlève E\nÉlève L"],
    "Schüler A | Schüler B | Kind C": ["Schüler A\nSchüler B\nKind C"],
    "Maxime | Max | Mark Marks | Máximo | Pat Parent | Ta": [
        "Maxime\nMax\nMark Marks\nMáximo\nPat Parent\nTa"
    ],
    "Mme Ada Lee | Mme Di Fox": ["Nom\nMme Ada Lee\nMme Di Fox"],
}


@pytest.mark.parametrize("expected", NAMES)
def test_other_class_lists_of_each_kind(expected):
    found = {text: " | ".join(understand_class(text.encode(), "list").names) for text in NAMES[expected]}
    assert {text: names for text, names in found.items() if names != expected} == {}
    assert all(parse_class_list(text).names for text in NAMES[expected])


def test_whoever_is_left_out_is_named():
    assert read_class_list(SAMPLES / "adults-as-pupils.csv").notes == (
        "Row 2 (“Hester Brandle”) is not a pupil, so it was left out.",
        "Row 5 (“Petra Vesk”) is not a pupil, so it was left out.",
    )
    assert "login names in column 3" in read_class_list(SAMPLES / "username-header-as-pupil.csv").notes[0]


@pytest.mark.parametrize(
    ("text", "language", "flag", "settled"),
    [
        ("kissa,katt\nkoira,hund\ntalo,hus", "is", "2,1", "katt=kissa | hund=koira | hus=talo"),
        ("chat,cat,Katze\nmer,sea,Meer", "fr", "1,3", "chat=Katze | mer=Meer"),
    ],
)
def test_the_command_names_a_doubt_and_the_flag_that_settles_it(
    text, language, flag, settled, tmp_path, capsys
):
    (path := tmp_path / "list.csv").write_text(text, encoding="utf-8")
    main(["words", str(path), "--language", language])
    said = capsys.readouterr().err
    assert "It is not clear whether" in said
    assert f"give --columns {flag}." in said
    words = read(text, language, columns=flag)
    assert (summary(words), "not clear" in str(words.notes)) == (settled, False)


def test_the_worksheet_command_names_its_flag_too(tmp_path, capsys):
    (path := tmp_path / "class.csv").write_text("Pat Doe,Ada Lee\nKim Fox,Bo Fox", encoding="utf-8")
    command = [
        "worksheet",
        "-o",
        str(tmp_path / "sheets.pdf"),
        "--count",
        "1",
        "--json",
        "--names",
        str(path),
    ]
    assert main(command) == 2
    assert "--name-columns 1" in capsys.readouterr().err
    main([*command, "--name-columns", "2"])
    assert [sheet["name"] for sheet in json.loads(capsys.readouterr().out)] == ["Ada Lee", "Bo Fox"]


@pytest.mark.parametrize(
    "header",
    [
        "French,English,Polish,Ukrainian,Arabic",
        "français,anglais,polski,Українська,العربية",
        "fr,en,pl,uk,ar",
        "Word,Translation (English),Meaning (pl),translation_uk,Arabic / العربية",
        "Mot,Traduction anglaise,Polnisch,uk-UA,AR",
    ],
)
def test_extra_columns_become_meanings_and_are_kept(header):
    words = read(f"{header}\nle chat,cat,kot,кіт,قطة\nla mer,sea,,море,بحر", "fr")
    assert [(entry.translation, entry.meanings) for entry in words] == [
        ("cat", {"en": "cat", "pl": "kot", "uk": "кіт", "ar": "قطة"}),
        ("sea", {"en": "sea", "uk": "море", "ar": "بحر"}),
    ]
    assert td.read_words(dump_pack(words)).entries == words.entries
    for language in ("en", "de"):
        with speaking(language):
            assert td.read_words(flashcards(words, meanings=True), "fr").entries == words.entries


def test_a_heading_that_only_looks_like_a_code_gives_no_meanings():
    words = read("No,id,Wort,pl,Englisch\n1,w1,Hund,Hunde,dog\n2,w2,Kind,Kinder,child", "de")
    assert [entry.meanings for entry in words] == [{"en": "dog"}, {"en": "child"}]


def test_a_column_with_no_heading_can_be_given_a_language():
    assert read("chat,cat,кіт", "fr", columns="1,2,uk=3").entries[0].meanings == {"uk": "кіт"}


@pytest.mark.parametrize(
    ("language", "typed", "word", "gender", "part"),
    [
        ("fr", "chat (m)", "chat (m)", "m", "noun"),
        ("fr", "grand(e)", "grand(e)", None, "adjective"),
        ("fr", "heureux, -euse", "heureux, -euse", None, "adjective"),
        ("fr", "se lever", "se lever", None, "verb"),
        ("fr", "vite (adv.)", "vite (adv.)", None, "adverb"),
        ("fr", "s’il vous plaît", "s’il vous plaît", None, None),
        ("es", "el/la estudiante", "el/la estudiante", None, "noun"),
        ("es", "levantarse", "levantarse", None, "verb"),
        ("de", "die Sonne, -n", "die Sonne", "f", "noun"),
        ("de", "die Eltern (Pl.)", "die Eltern (Pl.)", None, "noun"),
        ("en", "to run", "to run", None, "verb"),
        ("it", "casa (f)", "casa (f)", "f", "noun"),
    ],
)
def test_a_textbooks_form_is_one_entry(language, typed, word, gender, part):
    [entry] = read(f"Word;Translation\n{typed};x", language)
    assert (entry.word, entry.gender, entry.part_of_speech) == (word, gender, part)
    [entry] = read(f"{typed} – x", language)
    assert (entry.word, entry.gender, entry.part_of_speech) == (typed, gender, part)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("il gatto - cat\nla casa - house\nmangiare - to eat\nlo zaino - bag\nla forchetta - fork", "it"),
        ("y ci,dog\nysgol,school\nbwyta,to eat\nllyfr,book\ncath,cat", "cy"),
        ("кіт,cat\nвода,water\nхліб,bread", "uk"),
        ("قطة,cat\nبحر,sea\nخبز,bread", "ar"),
        ("Kiswahili,English\npaka,cat", "sw"),
    ],
)
def test_a_list_in_another_language_is_known_for_it(text, language):
    words = read(text)
    assert (words.language, words.notes) == (language, ())
