package genome

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/internal/numbers"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// Letters returns the entries that are so many letters of an alphabet, as "RPSSR".
// It reads past spaces, and takes a letter in the other case if the alphabet has only one.
//
// Its mutations are point and swap, and its crossovers are two-point and uniform.
// Its traits count each letter: count_r for R, or letter_3 for the alphabet's
// third if that would not make a name of its own.
func Letters(length int, alphabet string) (Genome[string], error) {
	g := letters{length: length, alphabet: []rune(alphabet), places: map[rune]int{}}
	if err := limit.Check("the letters of an alphabet", len(g.alphabet), 2, limit.Alphabet); err != nil {
		return nil, err
	}
	for i, letter := range g.alphabet {
		if _, again := g.places[letter]; again {
			return nil, fmt.Errorf("alphabet has %s twice; write each letter once, with nothing between them", text.Quote(string(letter)))
		} else if !unicode.IsGraphic(letter) || unicode.IsSpace(letter) || unicode.IsMark(letter) || letter == unicode.ReplacementChar {
			return nil, fmt.Errorf("alphabet may hold only visible letters, and not %+q", letter)
		}
		g.places[letter] = i
	}
	if err := checkLength(length); err != nil {
		return nil, err
	}
	return g, nil
}

type letters struct {
	length   int
	alphabet []rune
	places   map[rune]int // in the alphabet
}

func (letters) Info() games.Info           { return games.Info{} }
func (letters) Format(entry string) string { return entry }

func (g letters) Parse(line string) (string, error) {
	entry := []rune(strings.Join(strings.Fields(line), ""))
	for i, letter := range entry {
		cases := []rune{letter, unicode.ToUpper(letter), unicode.ToLower(letter)}
		found := slices.IndexFunc(cases, g.has)
		if found < 0 {
			return "", fmt.Errorf("letter %d: %s is not one of %s", i+1, text.Quote(string(letter)), text.Quote(string(g.alphabet)))
		}
		entry[i] = cases[found]
	}
	if len(entry) != g.length {
		return "", fmt.Errorf("an entry is %s, and this has %d", text.Count(g.length, "letter", "letters"), len(entry))
	}
	return string(entry), nil
}

func (g letters) has(letter rune) bool {
	_, ok := g.places[letter]
	return ok
}

func (g letters) Random(rng *games.Rand) string {
	entry := make([]rune, g.length)
	for i := range entry {
		entry[i] = g.alphabet[rng.IntN(len(g.alphabet))]
	}
	return string(entry)
}

// Mutate mostly changes letters, and sometimes swaps two.
func (g letters) Mutate(entry string, rng *games.Rand) string {
	if rng.IntN(5) == 0 {
		return g.swap(entry, rng)
	}
	return g.point(entry, rng)
}

func (g letters) Mutations() []games.Mutation[string] {
	return []games.Mutation[string]{{Name: "point", Mutate: g.point}, {Name: "swap", Mutate: g.swap}}
}

func (g letters) point(entry string, rng *games.Rand) string {
	return string(change([]rune(entry), rng, func(letter rune) rune {
		return g.alphabet[numbers.Other(g.places[letter], len(g.alphabet), rng)]
	}))
}

func (g letters) swap(entry string, rng *games.Rand) string {
	swapped, i, j := []rune(entry), rng.IntN(g.length), rng.IntN(g.length)
	swapped[i], swapped[j] = swapped[j], swapped[i]
	return string(swapped)
}

func (g letters) Cross(a, b string, rng *games.Rand) (string, string) {
	return exchange(a, b, numbers.Stretch(g.length, rng))
}

func (g letters) Crossovers() []games.Crossover[string] {
	return []games.Crossover[string]{{Name: "two-point", Cross: g.Cross}, {Name: "uniform", Cross: func(a, b string, rng *games.Rand) (string, string) {
		return exchange(a, b, numbers.Coin(rng))
	}}}
}

func exchange(a, b string, chosen func(i int) bool) (string, string) {
	first, second := numbers.Exchange[rune]([]rune(a), []rune(b), chosen)
	return string(first), string(second)
}

// Neighbours changes one letter.
func (g letters) Neighbours(entry string) iter.Seq[string] {
	return func(yield func(string) bool) {
		next := []rune(entry)
		for offset := 1; offset < len(g.alphabet); offset++ {
			for i, letter := range next {
				next[i] = g.alphabet[(g.places[letter]+offset)%len(g.alphabet)]
				if !yield(string(next)) {
					return
				}
				next[i] = letter
			}
		}
	}
}

// Distance goes by the share of letters that differ.
func (g letters) Distance(a, b string) float64 {
	other, differ := []rune(b), 0
	for i, letter := range []rune(a) {
		if letter != other[i] {
			differ++
		}
	}
	return float64(differ) / (differentIdeas * float64(g.length))
}

func (g letters) Traits() []games.Trait {
	traits := make([]games.Trait, len(g.alphabet))
	for i, letter := range g.alphabet {
		traits[i] = games.Trait{Name: "letter_" + strconv.Itoa(i+1), Unit: "letters per entry", Part: true}
		lower, upper := unicode.ToLower(letter), unicode.ToUpper(letter)
		if letter <= unicode.MaxASCII && (unicode.IsDigit(letter) || g.has(lower) != g.has(upper)) {
			traits[i].Name = "count_" + string(lower)
		}
	}
	return traits
}

func (g letters) Profile(entry string, values []float64) {
	clear(values)
	for _, letter := range entry {
		values[g.places[letter]]++
	}
}
