"""Build the partner's tables in tendice_edu/words/data/concepts/. docs/word-data.md lists what to install."""

import gzip
from collections.abc import Iterable

from concept_sources import Source, read_sources
from wordfreq import zipf_frequency

from tendice_edu.words.knowledge import HEADING, TABLES


def write_table(name: str, rows: Iterable[str]) -> None:
    lines = [HEADING, *rows]
    packed = gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0)
    (TABLES / f"{name}.tsv.gz").write_bytes(packed)
    print(f"{name}: {len(lines) - 1:,} rows, {len(packed):,} bytes")


def concept_row(source: Source) -> str:
    frequency = f"{zipf_frequency(source.cells['en'][0], 'en'):.1f}"
    words = (",".join(cell) for cell in source.cells.values())
    return "\t".join([source.key, source.level, source.part, source.topic, frequency, *words])


def main() -> None:
    sources = read_sources()
    numbers = {source.key: number for number, source in enumerate(sources)}
    write_table("concepts", map(concept_row, sources))
    write_table("written", (" ".join(str(numbers[key]) for key in source.associations) for source in sources))


if __name__ == "__main__":
    main()
