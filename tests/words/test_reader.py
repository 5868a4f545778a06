import datetime
import json
import random
from contextlib import suppress

import pytest

import tendice_edu as td
from tendice_edu.locales import speaking
from tendice_edu.words.lists.flashcards import flashcards
from tendice_edu.words.wordlist import Entry
from tests.spreadsheets.makers import edited, workbook


def parse_words(text, language=None):
    return td.read_words(text.encode(), language)


def summary(words):
    return " | ".join("=".join(filter(None, (entry.word, entry.translation))) for entry in words)


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("English,French\ncat,le chat\ndog,le chien", "fr", "le chat=cat | le chien=dog"),
        ("English,French\ncat,le chat\ndog,le chien", "en", "cat=le chat | dog=le chien"),
        ("Deutsch;Französisch\nHund;chien", "fr", "chien=Hund"),
        ("Inglés,Español\ndog,perro", "es", "perro=dog"),
        ("en,fr\ncat,chat", "fr", "chat=cat"),
        ("English word,French word\ncat,chat", "fr", "chat=cat"),
        ("Traduction en anglais;Mot français\ncat;chat", "fr", "chat=cat"),
        ("Word,English,Spanish\nchat,cat,gato", "fr", "chat=cat"),
        ("Word,Definition,Translation\nchat,un félin,cat", "fr", "chat=cat"),
        ("English,Polski\ncat,kot", "pl", "kot=cat"),
        (
            "français,French\nanglais,English\nhistoire,history",
            "fr",
            "français=French | anglais=English | histoire=history",
        ),
        ("mot,word\nphrase,sentence\npage,page", "fr", "mot=word | phrase=sentence | page=page"),
        ("le mot,word\nla traduction,translation", "fr", "le mot=word | la traduction=translation"),
        ("Wort,word\nSatz,sentence", "de", "Wort=word | Satz=sentence"),
        ("front\nback\nside", "en", "front | back | side"),
        ("cat\nword\ndog", "en", "cat | word | dog"),
        (
            "chat,cat\nen,in\nde,of\nsens,direction\nquestion,question",
            "fr",
            "chat=cat | en=in | de=of | sens=direction | question=question",
        ),
        ("Artikel;Wort;Englisch\nder;Hund;dog\n;laufen;run", "de", "der Hund=dog | laufen=run"),
        ("le,chat,cat\nl’,eau,water\nla,mer,sea", "fr", "le chat=cat | l’eau=water | la mer=sea"),
        ("le,the\nun,a\ndes,some", "fr", "le=the | un=a | des=some"),
        ("chat,m,cat\nmer,f,sea\nlit,m,bed", "fr", "chat=cat | mer=sea | lit=bed"),
        ("chat\t[ʃa]\tcat\nmer\t[mɛʁ]\tsea", "fr", "chat=cat | mer=sea"),
        (
            "der Hund;die Hunde;dog\ndie Katze;die Katzen;cat\ndas Haus;die Häuser;house",
            "de",
            "der Hund=dog | die Katze=cat | das Haus=house",
        ),
        (
            "der Hund, -e – dog\ndie Katze, -n – cat\ndas Kind, -er – child",
            "de",
            "der Hund, -e=dog | die Katze, -n=cat | das Kind, -er=child",
        ),
        ("der Hund, -e\ndie Katze, -n\ndas Kind, -er", "de", "der Hund, -e | die Katze, -n | das Kind, -er"),
        ("beau, belle,beautiful\nchat,cat\nmer,sea", "fr", "beau, belle=beautiful | chat=cat | mer=sea"),
        (
            "petit, petite - small\ngrand, grande - big, tall",
            "fr",
            "petit, petite=small | grand, grande=big, tall",
        ),
        ("petit, petite\ngrand, grande\nvert, verte", "fr", "petit, petite | grand, grande | vert, verte"),
        ("chat,cat; tomcat\nmer,sea; ocean", "fr", "chat=cat; tomcat | mer=sea; ocean"),
        ("chat - cat; tomcat\nmer - sea; ocean", "fr", "chat=cat; tomcat | mer=sea; ocean"),
        ("chat,cat - a pet\nmer,sea - water", "fr", "chat=cat - a pet | mer=sea - water"),
        (
            "chat\tcat;vélo\tbike; cycle;mer\tsea;lit\tbed",
            "fr",
            "chat=cat | vélo=bike; cycle | mer=sea | lit=bed",
        ),
        ("chat\tcat;mer\tsea", "fr", "chat=cat | mer=sea"),
        ("chat\tcat; tomcat", "fr", "chat=cat; tomcat"),
        ("le chat - cat, le chien - dog, la mer - sea", "fr", "le chat=cat | le chien=dog | la mer=sea"),
        ("chat,cat\nmer,\nlit,bed", "fr", "chat=cat | mer | lit=bed"),
        ("mer,\nchat,cat\nlit,bed", "fr", "mer | chat=cat | lit=bed"),
        ("Hund,\nKatze,cat\nMaus,mouse", "de", "Hund | Katze=cat | Maus=mouse"),
        ("chat - cat\nmer -\nlit - bed\nvélo", "fr", "chat=cat | mer | lit=bed | vélo"),
        ("chat\nchien\nmer – sea\nlit\nvélo", "fr", "chat | chien | mer=sea | lit | vélo"),
        (
            "vingt-deux\ntrente-trois\ndix-sept\narc-en-ciel",
            "fr",
            "vingt-deux | trente-trois | dix-sept | arc-en-ciel",
        ),
        (
            "le chat-cat\nle chien-dog\nl’arc-en-ciel-rainbow",
            "fr",
            "le chat=cat | le chien=dog | l’arc-en-ciel=rainbow",
        ),
        (
            "acteur/actrice\nchanteur/chanteuse\nami/amie",
            "fr",
            "acteur/actrice | chanteur/chanteuse | ami/amie",
        ),
        ("chat (m)\nmer (f)\nvite (adv.)", "fr", "chat (m) | mer (f) | vite (adv.)"),
        (
            "petit(e)\nheureux(euse)\nactif (active)\nbon(nne)",
            "fr",
            "petit(e) | heureux(euse) | actif (active) | bon(nne)",
        ),
        ("chat (m) - cat (pet - small)\nmer - sea", "fr", "chat (m)=cat (pet - small) | mer=sea"),
        ("un,1\ndeux,2\ntrois,3", "fr", "un=1 | deux=2 | trois=3"),
        (
            "20 - vingt\n35 - trente-cinq\n70 - soixante-dix",
            "fr",
            "vingt=20 | trente-cinq=35 | soixante-dix=70",
        ),
        ("midi - 12:00\nminuit - 0:00", "fr", "midi=12:00 | minuit=0:00"),
        (
            "Ostern\n1. Mai\nAdvent\n3. Oktober\nSilvester",
            "de",
            "Ostern | 1. Mai | Advent | 3. Oktober | Silvester",
        ),
        ("14 juillet\n1 mai\n25 décembre", "fr", "14 juillet | 1 mai | 25 décembre"),
        ("-ment\t-ly\nchat\tcat\n=1+1\t@x\n+33\t#1", "fr", "-ment=-ly | chat=cat | =1+1=@x | +33=#1"),
        ('"chat","a ""cat""\nor kitten"\nmer,sea', "fr", 'chat=a "cat" or kitten | mer=sea'),
        ('"oui" dit-il\t"yes" he said\nmer\tsea', "fr", '"oui" dit-il="yes" he said | mer=sea'),
        ('"chat,cat\nmer,sea\npouce,inch"', "fr", '"chat=cat | mer=sea | pouce=inch"'),
        (
            "Essen,food\nessen,to eat\nder See,lake\ndie See,sea",
            "de",
            "Essen=food | essen=to eat | der See=lake | die See=sea",
        ),
        ("<b>chat</b>,cat\n<script>,a < b", "fr", "<b>chat</b>=cat | <script>=a < b"),
        ("#html:false\n<b>\tbold &amp;\nmer\tsea", "fr", "<b>=bold &amp; | mer=sea"),
        (
            "#html:true\n{{c1::chat::pet}}\tcat &amp; &lt;b&gt;\nR&D\ta < b",
            "fr",
            "chat=cat & <b> | R&D=a < b",
        ),
        (
            "le chat, le chien, la mer\nle lit, la pomme, le vélo",
            "fr",
            "le chat | le chien | la mer | le lit | la pomme | le vélo",
        ),
        ("le chat\ncat\nle chien\ndog\nla mer\nsea", "fr", "le chat=cat | le chien=dog | la mer=sea"),
        (
            "le chat,cat,la mer,sea\nle chien,dog,le lit,bed",
            "fr",
            "le chat=cat | le chien=dog | la mer=sea | le lit=bed",
        ),
        ("chat", "fr", "chat"),
        ("chat,cat\nterme,word\nexpression,meaning", "fr", "chat=cat | terme=word | expression=meaning"),
        ("définition,meaning\nchat,cat", "fr", "définition=meaning | chat=cat"),
        ("Les animaux - Animals\n\nchat - cat\nlit - bed", "fr", "chat=cat | lit=bed"),
        ("French vocabulary: pets\nchat: cat\nlit: bed", "fr", "chat=cat | lit=bed"),
        ("Tiere\n\nHund\nKatze\nMaus", "de", "Hund | Katze | Maus"),
        ("Column1,Column2\nchat,cat", "fr", "chat=cat"),
        ("Parola,Traduzione\ngatto,cat", "it", "gatto=cat"),
        ("1. chat 2. chien 3. mer", "fr", "chat | chien | mer"),
        (
            "1) chat - cat  3) mer - sea\n2) lit - bed  4) riz - rice",
            "fr",
            "chat=cat | mer=sea | lit=bed | riz=rice",
        ),
        ('="chat",="cat"\n="mer",="sea"', "fr", "chat=cat | mer=sea"),
        ("A1,chat,cat\nA2,mer,sea", "fr", "chat=cat | mer=sea"),
        ("chat\nmer\nlit\n\nLearn these for Friday!", "fr", "chat | mer | lit"),
        ("猫，cat\n狗，dog\n鱼，fish", "zh", "猫=cat | 狗=dog | 鱼=fish"),
        ("```\n#separator:tab\n#guid column:1\ng1\tchat\tcat\n```", "fr", "chat=cat"),
        ("le chat,cat", "fr", "le chat=cat"),
    ],
)
def test_what_a_list_means(text, language, expected):
    assert summary(parse_words(text, language)) == expected


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        (
            "chat,cat\nmer,sea\nChat ,cat",
            "chat=cat | mer=sea",
            "Row 3 (“Chat – cat”) is a duplicate of row 1",
        ),
        ("l’eau,\nl'eau,water", "l’eau=water", "Row 2 (“l'eau – water”) is a duplicate of row 1"),
        ("chat,cat\n\n,dog\nmer,sea", "chat=cat | mer=sea", "Row 3 (“dog”) has no word"),
        ("chat - cat\n - dog\nmer - sea", "chat=cat | dog | mer=sea", "Row 2 (“dog”) has no translation"),
        (f"chat,cat\n{'a' * 101},x", "chat=cat", "longer than 100 letters"),
        (
            "chat,cat\nvélo,bike,cycle\nmer,sea",
            "chat=cat | vélo=bike, cycle | mer=sea",
            "Row 2 could be split",
        ),
        ("chat - cat\nva - t - en\nmer - sea", "chat=cat | va=t - en | mer=sea", "Row 2 could be split"),
        ("chat,cat,Le chat dort.\nmer,sea,La mer monte.", "chat=cat | mer=sea", "Column 3 (“Le chat dort.”)"),
        ("cat,le chat\ndog,le chien", "le chat=cat | le chien=dog", "taken from column 2"),
        ("c?ur,heart\nmer,sea", "c?ur=heart | mer=sea", "Row 1 (“c?ur”) seems to have lost letters"),
        ("der Hund\ndie Katze", "der Hund | die Katze", "look like the language “de”, not “fr”"),
        (
            '#html:true\n<img src="a.png">\tcat\nmer\tsea\nlit\tbed',
            "mer=sea | lit=bed",
            "Row 2 (“cat”) has no word",
        ),
        ("mot,word\nchat,cat\nmer,sea", "mot=word | chat=cat | mer=sea", "was read as a word"),
        ("Noël\nchat\nmer", "Noël | chat | mer", "Row 1 (“Noël”) was read as a word"),
        ("le chat,le pain\nla mer,le riz", "le chat=le pain | la mer=le riz", "the words’ own language"),
        ("a,Pets\nb,Pets\nc,Pets\nd,Food\ne,Food\nf,Food", "a | b | c | d | e | f", "read as the topics"),
        ("Français\nchat\nmer", "chat | mer", "Row 1 (“Français”) was read as the heading"),
    ],
)
def test_nothing_is_dropped_or_guessed_in_silence(text, expected, note):
    words = parse_words(text, "fr")
    assert summary(words) == expected
    assert any(note in each for each in words.notes), words.notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words"),
        (" \n;;\n", "no words"),
        ("word,translation\n", "no words"),
        ("word,translation\n,cat\n,dog", "Column 1 should hold the words"),
        ("Translation\ncat\ndog", "no column of words"),
        ("Deutsch,English\nHund,dog", "No column is in the language “fr”"),
        ("le chat cat\nle chien dog\nla pomme de terre potato\nla mer sea", "Only a space"),
        ("le chat\ncat\nle chien\ndog\nle lit\nla mer\nsea\nla pomme\napple", "no partner"),
        ("chat chien mer lit vélo pomme poire table", "Only spaces"),
        ('{"format": "other"}', "not a file of the format"),
    ],
)
def test_a_list_that_cannot_be_read_names_the_cause(text, cause):
    with pytest.raises(td.FileError, match=cause):
        parse_words(text, "fr")


@pytest.mark.parametrize(
    "text",
    [
        "Unit 4\n\nAnimals\nle chat – cat\nle chien – dog\n\nFood\nle pain – bread\nle riz – rice",
        "Animals:\nle chat\nle chien\nFood:\nle pain\nle riz",
        "## Animals\n- le chat: cat\n- le chien: dog\n## Food\n- le pain: bread\n- le riz: rice",
        "Animals\n1. le chat\n2. le chien\nFood\n1. le pain\n2. le riz",
        "Thème;Mot\nAnimals;le chat\nAnimals;le chien\nFood;le pain\nFood;le riz",
        "Topic,Word\nAnimals,le chat\n,le chien\nFood,le pain\n,le riz",
    ],
)
def test_headings_and_a_topic_column_give_topics(text):
    assert [(entry.word, entry.topic) for entry in parse_words(text)] == [
        *[("le chat", "Animals"), ("le chien", "Animals"), ("le pain", "Food"), ("le riz", "Food")]
    ]


def test_a_grid_takes_its_topics_from_its_bold_headings():
    rows = [("Pets", "Food", "Home"), ("le chat", "le pain", "la clé"), ("le lapin", "le riz", "la porte")]
    words = td.read_words(workbook(rows, bold=[1]), "fr")
    assert [(entry.topic, entry.word) for entry in words] == [
        (topic, word) for topic, *column in zip(*rows, strict=True) for word in column
    ]


@pytest.mark.parametrize(
    ("language", "genders"),
    [
        ("fr", {"l’école": "f", "l'été": "m", "les vacances": "f", "l’orb (m)": "m", "l’zorb": None}),
        (
            "de",
            {
                "die Katze": "f",
                "die Kinder": None,
                "die Äpfel": None,
                "die Lehrer": None,
                "die Freundin": "f",
                "ein Haus": "n",
            },
        ),
    ],
)
def test_a_gender_that_the_article_hides_is_looked_up_or_left_out(language, genders):
    assert {entry.word: entry.gender for entry in parse_words("\n".join(genders), language)} == genders


def test_details_are_kept():
    words = parse_words("Français;Genre;Nature;Anglais;Deutsch\nl’eau;f;nom;water;Wasser")
    assert words.entries == (Entry("l’eau", "water", None, "f", "noun", {"en": "water", "de": "Wasser"}),)
    assert [entry.gender for entry in parse_words("le chat\nl’eau (f)\nvite", "fr")] == ["m", "f", None]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("el murciélago\nla ardilla\nel erizo", "es"),
        ("die Fledermaus\ndas Eichhörnchen\nIgel", "de"),
        ("la chauve-souris\nl’écureuil\nle hérisson", "fr"),
        ("thunder\nlightning\nrainbow", "en"),
        ("Italiano,English\ngatto,cat", "it"),
    ],
)
def test_the_language_is_worked_out(text, language):
    words = parse_words(text)
    assert (words.language, words.notes) == (language, ())


def test_a_guess_at_the_language_is_reported():
    assert "not clear" in parse_words("blip\nzork").notes[0]


def test_the_user_can_overrule_the_reader():
    assert summary(td.read_words(b"a1,b1,c1\na2,b2,c2", "en", columns=(3, 1))) == "c1=a1 | c2=a2"
    assert (
        summary(td.read_words(b"le chat cat\nmer the sea", "fr", separator="space"))
        == "le chat=cat | mer=the sea"
    )
    assert (
        summary(td.read_words(b"yes, please\nno, thanks", "en", separator="none"))
        == "yes, please | no, thanks"
    )
    assert summary(td.read_words(b"a%b\nc%d", "en", separator="%")) == "a=b | c=d"
    for options in [
        {"columns": "1,1"},
        {"columns": "1,9"},
        {"columns": "x"},
        {"sheet": "A"},
        {"language": 3},
    ]:
        with pytest.raises(td.TenDiceError):
            td.read_words(b"a,b\nc,d", **options)


def test_other_sheets_are_reported_and_can_be_chosen():
    content = workbook(Animals=[("le chat", "cat")], Food=[("le pain", "bread")])
    words = td.read_words(content, "fr")
    assert summary(words) == "le chat=cat"
    assert words.notes == ("Only the sheet “Animals” was read. The workbook also has “Food”.",)
    assert summary(td.read_words(content, "fr", sheet="food")) == "le pain=bread"
    with pytest.raises(td.FileError, match="Choose from: Animals, Food"):
        td.read_words(content, sheet="Sport")


def test_what_excel_made_of_a_word_is_undone_or_reported():
    rows = [
        (True, "true"),
        ("vingt", 20.0),
        ("=1+1", "two"),
        ("=-ment", "-ly"),
        (datetime.date(2024, 5, 1), "x"),
    ]
    content = edited(
        workbook(rows), '<c r="A4"><f>-ment</f><v />', '<c r="A4" t="e"><f>-ment</f><v>#NAME?</v>'
    )
    words = td.read_words(content, "fr")
    assert summary(words) == "vrai=true | vingt=20 | =1+1=two | -ment=-ly | 2024-05-01=x"
    assert words.notes == ("Row 5 (“2024-05-01”) may have been changed by the spreadsheet. Check it.",)
    assert (
        summary(td.read_words(workbook([(True, "vrai"), (False, "faux")]), "en")) == "true=vrai | false=faux"
    )


@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
def test_flashcards_read_back(language):
    entries = [Entry("=1+1", "@a;=b"), Entry("-ment", '"-ly", or so'), Entry("l’été", None, "Time", "m")]
    with speaking(language):
        content = flashcards(entries)
    assert list(td.read_words(content, "fr")) == entries


def test_any_text_gives_words_or_a_message():
    chance = random.Random(1)
    pieces = [
        *'\n\n\n\n\t,;"-=:()•1 #|*',
        "chat",
        "le ",
        "Word",
        "French",
        "Unit 4",
        "2. ",
        " – ",
        "<b>",
        "&nbsp;",
        "der",
        "m",
    ]
    for _ in range(500):
        text = "".join(chance.choices(pieces, k=chance.randrange(1, 60)))
        with suppress(td.TenDiceError):
            words = parse_words(text, chance.choice(["fr", None]))
            assert all(entry.word == entry.word.strip() != "" for entry in words), json.dumps(text)
