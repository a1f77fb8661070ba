package program

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/genome"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// An Entry is one of a game file's, whatever its kind. The game's Parse makes one.
type Entry struct{ *spelled }

// A spelled entry is written once, since it is sent many times.
type spelled struct {
	notation, json string
	integers       []int
	reals          []float64
}

// String returns the entry's notation.
func (e Entry) String() string {
	if e.spelled == nil {
		return ""
	}
	return e.notation
}

// entryKeys are those under [entry].
type entryKeys struct {
	kind, alphabet string
	length, total  int
	min, max       float64
	examples       []string
}

func (k *entryKeys) keys() table {
	return table{
		"kind":     tomlfile.Words(&k.kind),
		"length":   tomlfile.Whole(&k.length, 1, limit.Genes),
		"min":      tomlfile.Finite(&k.min),
		"max":      tomlfile.Finite(&k.max),
		"total":    tomlfile.Whole(&k.total, 1, limit.Soldiers),
		"alphabet": tomlfile.Words(&k.alphabet),
		"examples": tomlfile.WordList(&k.examples),
	}
}

// A shape reads and writes one kind of entry. It is a genome.Genome too, if they can breed.
type shape interface {
	Parse(line string) (Entry, error)
	Format(entry Entry) string
	games.Describer
}

// entryKinds gives each kind's keys, and makes its shape from them.
var entryKinds = map[string]struct {
	keys  []string
	shape func(k entryKeys) (shape, error)
}{
	"reals": {[]string{"length", "min", "max"}, func(k entryKeys) (shape, error) {
		g, err := genome.Reals(k.length, k.min, k.max)
		return spelling[[]float64]{g, func(e Entry) []float64 { return e.reals }, func(reals []float64) Entry {
			return listEntry(spelled{notation: g.Format(reals), reals: reals})
		}}, err
	}},
	"integers": {[]string{"length", "min", "max"}, func(k entryKeys) (shape, error) {
		if k.min != math.Trunc(k.min) || k.max != math.Trunc(k.max) || max(math.Abs(k.min), math.Abs(k.max)) > limit.Gene {
			return nil, fmt.Errorf("for integers, min and max must be whole numbers from %d to %d", -limit.Gene, limit.Gene)
		}
		return integerShape(genome.Integers(k.length, int(k.min), int(k.max)))
	}},
	"allocation": {[]string{"length", "total"}, func(k entryKeys) (shape, error) {
		return integerShape(genome.Allocation(k.length, k.total))
	}},
	"letters": {[]string{"length", "alphabet"}, func(k entryKeys) (shape, error) {
		g, err := genome.Letters(k.length, k.alphabet)
		return spelling[string]{g, Entry.String, stringEntry}, err
	}},
	"text": {nil, func(entryKeys) (shape, error) { return anyText{}, nil }},
}

func integerShape(g genome.Genome[[]int], err error) (shape, error) {
	return spelling[[]int]{g, func(e Entry) []int { return e.integers }, func(integers []int) Entry {
		return listEntry(spelled{notation: g.Format(integers), integers: integers})
	}}, err
}

func listEntry(s spelled) Entry {
	s.json = "[" + s.notation + "]"
	s.notation = s.json[1 : len(s.json)-1]
	return Entry{&s}
}

func stringEntry(s string) Entry { return Entry{&spelled{notation: s, json: quoteJSON(s)}} }

// shape checks that the keys are those of their kind.
func (k *entryKeys) shape(at lines) (shape, error) {
	kinds := slices.Sorted(maps.Keys(entryKinds))
	kind, known := entryKinds[k.kind]
	if at["entry.kind"] == 0 {
		return nil, at.key("entry", fmt.Errorf("a game file needs a table [entry], whose kind is %s", text.List(kinds, "or")))
	} else if !known {
		return nil, at.key("entry.kind", text.Unknown("kind of entry", k.kind, kinds))
	}
	for _, key := range slices.Sorted(maps.Keys(k.keys())) {
		switch given, wanted := at["entry."+key] != 0, slices.Contains(kind.keys, key); {
		case wanted && !given:
			return nil, at.key("entry.kind", fmt.Errorf("the kind %q needs %s, and has no %s", k.kind, text.List(kind.keys, "and"), key))
		case given && !wanted && key != "kind" && key != "examples":
			return nil, at.key("entry."+key, fmt.Errorf("the kind %q has no %s", k.kind, key))
		}
	}
	s, err := kind.shape(*k)
	return s, at.key("entry.kind", err)
}

// stored returns the lines of [File.stored] that are under [entry].
func (k *entryKeys) stored() string {
	values := map[string]string{
		"length": strconv.Itoa(k.length), "total": strconv.Itoa(k.total), "min": decimal(k.min), "max": decimal(k.max),
		"alphabet": strconv.QuoteToGraphic(k.alphabet),
	}
	stored := fmt.Sprintf("kind = %q", k.kind)
	for _, key := range entryKinds[k.kind].keys {
		stored += "\n" + key + " = " + values[key]
	}
	return stored
}

// decimal writes a number as TOML reads it. Adding 0 drops the sign of -0.
func decimal(x float64) string { return strconv.FormatFloat(x+0, 'f', -1, 64) }

// anyText is the shape of entries that mean something only to the program.
type anyText struct{}

func (anyText) Info() games.Info          { return games.Info{} }
func (anyText) Format(entry Entry) string { return entry.String() }

func (anyText) Parse(line string) (Entry, error) {
	switch line = strings.TrimSpace(line); {
	case line == "":
		return Entry{}, errors.New("the entry is empty")
	case !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl):
		return Entry{}, errors.New("an entry is one line of text, without tabs or other control characters")
	}
	return stringEntry(line), nil
}

// A spelling turns a genome of any type into one of entries.
type spelling[G any] struct {
	genome genome.Genome[G]
	genes  func(Entry) G
	entry  func(G) Entry
}

var _ genome.Genome[Entry] = spelling[string]{}

func (s spelling[G]) Parse(line string) (Entry, error) {
	genes, err := s.genome.Parse(line)
	if err != nil {
		return Entry{}, err
	}
	return s.entry(genes), nil
}

func (s spelling[G]) Info() games.Info                  { return s.genome.Info() }
func (s spelling[G]) Format(e Entry) string             { return e.String() }
func (s spelling[G]) Random(rng *games.Rand) Entry      { return s.entry(s.genome.Random(rng)) }
func (s spelling[G]) Traits() []games.Trait             { return s.genome.Traits() }
func (s spelling[G]) Profile(e Entry, values []float64) { s.genome.Profile(s.genes(e), values) }
func (s spelling[G]) Distance(a, b Entry) float64       { return s.genome.Distance(s.genes(a), s.genes(b)) }

func (s spelling[G]) Mutate(e Entry, rng *games.Rand) Entry {
	return s.entry(s.genome.Mutate(s.genes(e), rng))
}

func (s spelling[G]) Cross(a, b Entry, rng *games.Rand) (Entry, Entry) {
	first, second := s.genome.Cross(s.genes(a), s.genes(b), rng)
	return s.entry(first), s.entry(second)
}

func (s spelling[G]) Mutations() (list []games.Mutation[Entry]) {
	for _, m := range s.genome.Mutations() {
		list = append(list, games.Mutation[Entry]{Name: m.Name, Mutate: func(e Entry, rng *games.Rand) Entry {
			return s.entry(m.Mutate(s.genes(e), rng))
		}})
	}
	return list
}

func (s spelling[G]) Crossovers() (list []games.Crossover[Entry]) {
	for _, c := range s.genome.Crossovers() {
		list = append(list, games.Crossover[Entry]{Name: c.Name, Cross: func(a, b Entry, rng *games.Rand) (Entry, Entry) {
			first, second := c.Cross(s.genes(a), s.genes(b), rng)
			return s.entry(first), s.entry(second)
		}})
	}
	return list
}

func (s spelling[G]) Neighbours(e Entry) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		s.genome.Neighbours(s.genes(e))(func(genes G) bool { return yield(s.entry(genes)) })
	}
}
