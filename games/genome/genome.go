// Package genome has ready-made entries: allocations, integers, reals and letters.
//
// A game that embeds a [Genome] needs only a Play method to be a [games.Breeder].
// It then also has named operators, local search, niching, and traits for charts
// and requirements.
package genome

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/internal/numbers"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A Genome is all of a game but its matches. Its methods are those of the same names in package games.
type Genome[E any] interface {
	Parse(text string) (E, error)
	Format(entry E) string
	Random(rng *games.Rand) E
	Mutate(entry E, rng *games.Rand) E
	Cross(a, b E, rng *games.Rand) (E, E)

	// Info states only Columns. A game that has more to say adds to it.
	games.Describer
	games.OperatorSet[E]
	games.Neighbourer[E]
	games.Measurer[E]
	games.Profiler[E]
}

// differentIdeas is the share of the greatest distance at which two entries stop
// being variations on one idea. Less would let near copies fill a list of the best.
const differentIdeas = 0.15

func checkLength(length int) error { return limit.Check("length", length, 1, limit.Genes) }

// A row is the notation and the traits of entries that are numbers with commas.
type row[N int | float64] struct {
	length      int
	least, most N
	// trait begins each trait's name, and describes them all.
	trait games.Trait
}

func (r row[N]) Info() games.Info { return games.Info{Columns: r.length} }

func (r row[N]) Format(entry []N) string {
	line := make([]byte, 0, 64)
	for i, x := range entry {
		if i > 0 {
			line = append(line, ',')
		}
		line = appendNumber(line, x)
	}
	return string(line)
}

func appendNumber[N int | float64](line []byte, x N) []byte {
	if real := float64(x); real != math.Trunc(real) {
		return strconv.AppendFloat(line, real, 'g', -1, 64)
	}
	return strconv.AppendInt(line, int64(x), 10) // which also drops the sign of -0
}

func (r row[N]) Parse(line string) ([]N, error) {
	words := numbers.Split(nil, line)
	if len(words) != r.length {
		return nil, fmt.Errorf("an entry is %s, and this has %d", text.Count(r.length, "number", "numbers"), len(words))
	}
	entry := make([]N, r.length)
	for i, word := range words {
		decimal := strings.Replace(word, "−", "-", 1)
		x, err := strconv.ParseFloat(decimal, 64)
		problem := ""
		switch {
		case err != nil && !math.IsInf(x, 0), strings.Trim(decimal, "0123456789.eE+-") != "":
			problem = "is not a number"
		case x < float64(r.least) || x > float64(r.most):
			problem = fmt.Sprintf("is not from %s to %s", appendNumber(nil, r.least), appendNumber(nil, r.most))
		case float64(N(x)) != x:
			problem = "is not a whole number"
		}
		if problem != "" {
			return nil, fmt.Errorf("%s %d: %s %s", r.trait.Name, i+1, text.Quote(word), problem)
		}
		entry[i] = unsigned(N(x))
	}
	return entry, nil
}

// unsigned turns -0 into 0, since a game could tell them apart and the notation cannot.
func unsigned[N int | float64](x N) N {
	if x == 0 {
		return 0
	}
	return x
}

func (r row[N]) Traits() []games.Trait {
	traits := make([]games.Trait, r.length)
	for i := range traits {
		traits[i] = r.trait
		traits[i].Name += "_" + strconv.Itoa(i+1)
	}
	return traits
}

func (r row[N]) Profile(entry []N, values []float64) {
	for i, x := range entry {
		values[i] = float64(x)
	}
}

// apart adds up the differences between two entries' numbers.
func apart[N int | float64](a, b []N) (sum float64) {
	for i := range a {
		sum += math.Abs(float64(a[i]) - float64(b[i]))
	}
	return sum
}
