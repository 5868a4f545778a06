"""The gender of Spanish nouns, by their endings and model-written lists of the exceptions.

The dictionaries that give it are under the GPL, so they only measure this: see check_words.py.
"""

import re

_MASCULINE = """día mediodía mapa planeta sofá tranvía yoga gorila koala puma papá aroma fantasma sida
    axioma carisma cinema cisma clima crucigrama diafragma diagrama dilema diploma dogma drama ecosistema
    eccema edema emblema enigma esperma esquema estigma fonema genoma holograma idioma lema magma
    melodrama panorama paradigma pentagrama plasma poema problema programa prisma síntoma sistema telegrama
    tema teorema trauma karma insecticida pesticida herbicida maná nirvana
    avión camión gorrión guion guión sarampión escorpión embrión aluvión bastión anfitrión centurión ion
    análisis apocalipsis énfasis éxtasis oasis paréntesis arroz ajedrez lápiz maíz pez barniz matiz tapiz
    disfraz antifaz avestruz altavoz ataúd laúd alud césped huésped jerez"""
_FEMININE = """mano foto moto libido polio seo nao flor coliflor labor mujer sor madre comadre actriz
    emperatriz aeronave ave barbarie base calle carne catástrofe clase clave costumbre cumbre cúspide
    efe ele eme ene elite élite especie esfinge estirpe faringe fase fe fiebre frase fuente gente gripe
    hambre hélice higiene índole intemperie laringe leche liebre llave masacre medianoche mente metrópoli
    mili bici tele peli seño muerte mugre nave nieve noche nube peste pirámide plebe pose pyme sangre sede
    serie serpiente sílfide suerte suite superficie tarde tilde torre ubre urbe variante vertiente vacante
    corriente patente consonante constante variable cal cárcel catedral col credencial diagonal espiral
    filial hiel miel piel postal sal semifinal señal sucursal multinacional
    imagen crin sien sartén razón comezón sazón hinchazón desazón opinión región religión reunión unión
    comunión legión rebelión cuestión gestión digestión combustión sugestión pared red sed merced vid lid
    ley grey tribu tos res mies diabetes caries cicatriz cruz faz luz matriz nariz paz perdiz raíz voz vez
    nuez lombriz codorniz hoz coz tez interfaz app web tablet vacaciones"""
_EITHER = """mar azúcar arte orden margen frente parte corte capital cura guía policía cometa coma cólera
    editorial final terminal pendiente radio modelo piloto testigo miembro soldado canguro moral coral lente
    internet maratón sauna tanga manga alerta vodka tequila papa pijama panda espía colega camarada atleta
    astronauta poeta profeta pirata idiota patriota compatriota terapeuta pediatra psiquiatra guardia guarda
    centinela escolta recluta delta rosa naranja violeta lila fucsia malva turquesa cámara batería caza
    defensa trompeta cabeza belga croata persa maya inca azteca indígena vietnamita israelita hipócrita
    karateka yudoca gimnasta cineasta entusiasta homicida suicida extra ninja pívot bebé joven líder juez
    jefe chef fan rehén mártir cónyuge intérprete cómplice detective conserje portavoz corresponsal fiscal
    rival profesional criminal aprendiz canciller chófer cliente profe poli hippie yanqui amateur
    médico músico árbitro sargento cabo soprano contralto reo génesis doblez
    interrogante dote linde armazón mimbre wifi vocal central disco"""
# Most words in -ista and -nte name a person of either sex.
_FEMININE += " lista pista vista revista entrevista autopista conquista arista goma loma broma paloma toma"
_MASCULINE += """ accidente aguardiente ambiente antecedente continente diamante diente elefante expediente
    guante guisante horizonte ingrediente instante monte occidente oriente puente restaurante rinoceronte
    volante detergente desodorante estante recipiente incidente torrente bisonte"""
_LISTS = {"m": _MASCULINE, "f": _FEMININE, "mf": _EITHER}
_LISTED = {noun: gender for gender, nouns in _LISTS.items() for noun in nouns.split()}
_BY_ENDING = {
    "ista|nauta|crata|cida|iatra|peuta|ícola|nte": "mf",
    "grama|oma": "m",
    "a|[csx]ión|[dt]ad|ud|umbre|ez|triz|sis|itis": "f",
    "o|aje|or|[áéíó]n": "m",
}
_STRESSED_A = """agua águila ala alba alga alma ama ancla ansia área arca arma arpa asa asma aula ave haba
    habla hacha hada hambre haya acta alza aura asta aria ánfora álgebra anca hampa"""


def genders(noun: str, *, is_common_noun: bool) -> str:
    """Return "m", "f", both or neither. The lists were written with the common nouns in view."""
    if noun in _LISTED:
        return _LISTED[noun]
    for ending, gender in _BY_ENDING.items():
        if re.search(f"(?:{ending})$", noun):
            return gender
    return "m" if is_common_noun else ""


def has_stressed_a(noun: str) -> bool:
    return noun in _STRESSED_A.split()
