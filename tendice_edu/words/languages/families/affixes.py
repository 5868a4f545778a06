"""How each language builds words. The lists are model-written, and spelt without accents."""

from dataclasses import dataclass


def _set(text: str) -> frozenset[str]:
    """Read a list with spaces between its items, in which "-" is the empty item."""
    return frozenset(item.strip("-") for item in text.split())


@dataclass(frozen=True, slots=True)
class Affixes:
    """A clear affix is seldom there by chance ("-ness"). A vague one often is ("-er" in "corner")."""

    clear_suffixes: frozenset[str]
    vague_suffixes: frozenset[str]
    clear_prefixes: frozenset[str]
    vague_prefixes: frozenset[str]
    # What a word may lose before a suffix: the "e" of "dance".
    endings: frozenset[str]
    # What may stand between the parts of a compound: the "s" of "Geburtstag".
    joints: frozenset[str]
    # What the first part of a compound may lose: the "e" of "Schule" in "Schulbus".
    dropped: frozenset[str]
    plurals: frozenset[str]
    # The end of a stem before a suffix, and what it is in the plain word: "happi", "happy".
    respellings: tuple[tuple[str, str], ...]
    # The last vowel of a stem, and what it is in the plain word: "dentista", "diente".
    vowel_changes: tuple[tuple[str, str], ...]
    # Words that only hold a phrase together.
    small_words: frozenset[str]
    # The end of a participle that the tables may hold as a word of its own, and the end of its verb.
    participles: tuple[tuple[str, str], ...] = ()
    # Whether any two nouns can be written as one word. Elsewhere a word that splits so mostly does by chance.
    joins_words: bool = False


AFFIXES = {
    "en": Affixes(
        clear_suffixes=_set(
            "ly ally ness less ful fully ment ship hood dom ish like wise ward wards able ably ability ism "
            "ist istic ize ise ization isation ing ingly ed edly ous ously iest ier ify ification esque "
            "most proof ation ative ance ence ancy ency ical ically ivity"
        ),
        vague_suffixes=_set(
            "er or ar r y ey ie al ial ual ic tic atic etic ion ition tion sion ive itive ity ty ety cy acy "
            "ant ent ee eer ess ette let ling en n th age ery ry ary ory atory ure ature ian an ean ese ate "
            "ator ious eous uous ible est some ster ine ite oid ology ography tist ior iour s es"
        ),
        clear_prefixes=_set(
            "un non anti over under out super mis multi semi mid micro mega mini ultra hyper counter fore "
            "after auto bio eco geo tele cyber neo pseudo infra post self up down inter sub trans dis"
        ),
        vague_prefixes=_set("re in im il ir de pre pro co con com en em be a ex bi tri uni with per extra"),
        endings=_set("- e y ate ion le ic"),
        joints=_set("- s"),
        dropped=_set("-"),
        plurals=_set("s es"),
        respellings=(
            ("i", "y"),
            ("bil", "ble"),
            ("ic", "y"),
            ("ck", "c"),
            ("v", "f"),
            ("r", "er"),
            ("t", "ce"),
        ),
        vowel_changes=(),
        small_words=_set("a an the of to and or in on at for with s t sb sth"),
        joins_words=True,
    ),
    "fr": Affixes(
        clear_suffixes=_set(
            "ment ement issement amment emment eur euse ateur atrice isseur ation isation ification iser "
            "ifier isme iste istique able abilite ite eux ique esse issage ance issance ence ant ante issant "
            "erie if ive atif ette elette ien ienne"
        ),
        vague_suffixes=_set(
            "e ee s es er ir ier iere age al ale ial el elle iel uel aire oire oir atoire ure ature ion tion "
            "ition aison ie te ete et ot otte on eron illon eau elle in ine ain aine ais aise ois oise ard "
            "ade aille ail asse atre ible ent teur trice rice ne le se ise itude ude at u ue i eter oter "
            "iller onner oyer escence esque ologie ologue een"
        ),
        clear_prefixes=_set(
            "anti auto bio contre hyper super ultra micro mini multi tele neo non extra inter sous sur "
            "re in im des de mal"
        ),
        vague_prefixes=_set(
            "r il ir en em a ac af al ap ar as at e ex pre pro co con com me mi par pour "
            "entre trans bi tri dis sou para per"
        ),
        endings=_set("- e er ir re oir ant ent ion ie eux ique"),
        joints=_set("- o"),
        dropped=_set("-"),
        plurals=_set("s x"),
        respellings=(
            *(("iv", "if"), ("ic", "ique"), ("qu", "c"), ("c", "que"), ("bil", "ble"), ("os", "eux")),
            *(("eus", "eux"), ("el", "eau"), ("al", "el"), ("ar", "aire"), ("or", "eur"), ("ge", "g")),
            *(("ch", "c"), ("i", "y"), ("y", "i"), ("v", "f")),
        ),
        vowel_changes=(("a", "ai"), ("a", "e"), ("o", "eu"), ("o", "ou")),
        small_words=_set("le la les l un une de du des d à au aux et en se s qqn qqch"),
        participles=(("e", "er"), ("i", "ir")),
    ),
    "es": Affixes(
        clear_suffixes=_set(
            "mente amente acion icion izacion ificacion amiento imiento ador adora edor edora idor idora "
            "idad ismo ista istico izar ificar able ible oso osa ito ita cito cita ecito ecita isimo isima "
            "ante iente encia ancia ivo iva ativo ero era eria ado ada ido ida "
            "adura adero aderia illo illa ico ica se"
        ),
        vague_suffixes=_set(
            "a o e s es ar er ir ear ecer al ial ual ario aria orio atorio ia io ion cion sion or ora tor "
            "dad tad edad ez eza ura aje azo aza on ona ote ota in ino ina ano ana eno ense ente anza izo "
            "iza udo uelo uela ete eta eo il esco esa itud ato ata iento ento ologia ologo atico eda"
        ),
        clear_prefixes=_set(
            "anti auto bio contra hiper super ultra micro mini multi tele neo extra inter sobre sub semi "
            "des re in im vice"
        ),
        vague_prefixes=_set("a en em i ir de dis ex pre pro co con com entre tras trans per para bi tri mal"),
        endings=_set("- a o e ar er ir ia io ion"),
        joints=_set("- i"),
        dropped=_set("-"),
        plurals=_set("s es"),
        respellings=(("qu", "c"), ("c", "z"), ("z", "c"), ("gu", "g"), ("bil", "ble"), ("c", "qu")),
        vowel_changes=(("e", "ie"), ("o", "ue")),
        small_words=_set("el la los las un una unos unas de del a al y en con se"),
        participles=(("ado", "ar"), ("ido", "er"), ("ido", "ir")),
    ),
    "de": Affixes(
        clear_suffixes=_set(
            "ung heit keit igkeit lich tlich bar los haft sam schaft tum nis chen lein erin in ig isch "
            "erisch erei ismus ist istisch isieren isierung ierung itat weise erweise voll massig end er"
        ),
        vague_suffixes=_set(
            "e en n s t et st te ler ner el eln ern ei ie ik ieren igen ion ation ator eur or ent ant enz "
            "anz al ell iv ar os ling icht ens warts de sal ur"
        ),
        clear_prefixes=_set(
            "ab an auf aus be bei dar durch ein ent er fort her hin hinter los miss mit nach nieder uber um "
            "un unter ur ver vor weg wider wieder zer zu zuruck zusammen heraus herein herum hinaus hinein "
            "hervor herunter voran voraus vorbei raus rein runter ruck gegen entgegen ober anti vize super"
        ),
        vague_prefixes=_set("ge a in im re de ex inter pro ko kon erz emp"),
        endings=_set("- e en n ieren"),
        joints=_set("- s es n en e er ens o"),
        dropped=_set("- e en n"),
        plurals=_set("e en n s es er ern em"),
        respellings=(("l", "el"), ("r", "er")),
        vowel_changes=(("i", "e"),),
        small_words=_set(
            "der die das den dem des ein eine einen einem einer und von zu im in am sich etw jdn"
        ),
        joins_words=True,
    ),
}
