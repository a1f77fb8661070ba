package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/experiments/internal/formula"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A measure is a [[measure]]: one number to take from each run.
type measure struct {
	table                   tomlfile.Table
	name, kind, unit, about string
	formula                 string

	subject, entry, against string
	figure                  string
	generation              int // of the ancestors
	repeats, sample, group  int
	track                   bool
}

// The kinds of measure.
const (
	kindFormula   = "formula"   // arithmetic on earlier measures
	kindMean      = "mean"      // the population's mean of a formula on each entry's traits
	kindDeviation = "deviation" // its standard deviation
	kindMatches   = "matches"   // how one side does in matches against another
	kindBouts     = "bouts"     // how it does in group bouts among them
	kindReply     = "reply"     // the edge of the best reply found to a side
	kindSetbacks  = "setbacks"  // how often an earlier champion beats a later one
	kindCircles   = "circles"   // how often three champions beat each other in a circle
)

// The sides that a measure can name, besides the file's fields.
const (
	sideChampion   = "champion"
	sideChampions  = "champions"
	sidePopulation = "population"
	sideAncestors  = "ancestors"
)

var sides = []string{sideChampion, sideChampions, sidePopulation, sideAncestors}

const largestGroup = 10

// A grammar says which keys a kind of measure takes, besides name, kind, unit and about.
type grammar struct {
	kind         string
	needs, takes []string
	figures      []string // the default first
}

var contestKeys = []string{"subject", "entry", "figure", "generation", "repeats", "sample", "track"}

var grammars = []grammar{
	{kind: kindFormula, needs: []string{"formula"}},
	{kind: kindMean, needs: []string{"formula"}},
	{kind: kindDeviation, needs: []string{"formula"}},
	{kindMatches, []string{"against"}, contestKeys, []string{"score", "edge", "wins", "ties", "losses", "points"}},
	{kindBouts, []string{"against"}, append([]string{"group"}, contestKeys...), []string{"survival", "kills"}},
	{kind: kindReply, needs: []string{"against"}, takes: []string{"generation", "sample"}},
	{kind: kindSetbacks, takes: []string{"repeats", "sample"}},
	{kind: kindCircles, takes: []string{"repeats", "sample"}},
}

func (m *measure) keys() []key {
	var kinds []string
	for _, g := range grammars {
		kinds = append(kinds, g.kind)
	}
	return []key{
		{"name", words(&m.name)},
		{"kind", oneOf(&m.kind, kinds...)},
		{"unit", prose(&m.unit)},
		{"about", prose(&m.about)},
		{"formula", prose(&m.formula)},
		{"subject", words(&m.subject)},
		{"entry", words(&m.entry)},
		{"against", words(&m.against)},
		{"figure", words(&m.figure)},
		{"generation", whole(&m.generation, 0, limit.Generations)},
		{"repeats", whole(&m.repeats, 1, limit.Repeats)},
		{"sample", whole(&m.sample, 1, limit.HeadToHead)},
		{"group", whole(&m.group, 2, largestGroup)},
		{"track", yesNo(&m.track)},
	}
}

func parseMeasure(table tomlfile.Table) (*measure, error) {
	m := &measure{table: table, kind: kindFormula, subject: sideChampion, sample: 50, group: 6}
	if err := fill(table.Pairs, m.keys()); err != nil {
		return nil, err
	}
	g := grammars[slices.IndexFunc(grammars, func(g grammar) bool { return g.kind == m.kind })]
	allowed := slices.Concat([]string{"name", "kind", "unit", "about"}, g.needs, g.takes)
	for _, pair := range table.Pairs {
		if !slices.Contains(allowed, pair.Key) {
			return nil, at(m.table, pair.Key, fmt.Errorf("a measure of kind %s takes no %s, only %s", text.Quote(m.kind), pair.Key, strings.Join(allowed, ", ")))
		}
	}
	if err := cmp.Or(require(table, "name"), require(table, g.needs...)); err != nil {
		return nil, err
	}
	if len(g.figures) > 0 && !m.sets("figure") {
		m.figure = g.figures[0]
	}
	switch {
	case !formula.IsName(m.name):
		return nil, at(m.table, "name", fmt.Errorf("the name %s must be of letters, digits and _, so that formulas can use it", text.Quote(m.name)))
	case m.sets("figure") && !slices.Contains(g.figures, m.figure):
		return nil, at(m.table, "figure", text.Unknown("figure", m.figure, g.figures))
	case m.sets("entry") && m.sets("subject"):
		return nil, at(m.table, "entry", errors.New("give subject or entry, not both"))
	case m.sets("generation") && !m.needsAncestors():
		return nil, at(m.table, "generation", errors.New(`generation picks the ancestors, so against or subject must be "ancestors"`))
	case m.track && m.needsAncestors() && m.generation > 0:
		return nil, at(m.table, "track", errors.New("only the ancestors of generation 0 are there all through a run, so this cannot be tracked"))
	}
	return m, nil
}

func (m *measure) sets(name string) bool { return lineOf(m.table.Pairs, name, 0) > 0 }

func (m *measure) needsAncestors() bool {
	return m.against == sideAncestors || m.subject == sideAncestors
}

// needsRanking reports whether the measure must know each generation's fittest entry.
func (m *measure) needsRanking() bool {
	switch m.kind {
	case kindSetbacks, kindCircles:
		return true
	case kindMatches, kindBouts:
		if !m.sets("entry") && (m.subject == sideChampion || m.subject == sideChampions) {
			return true
		}
	}
	return m.against == sideChampion || m.against == sideChampions
}

// describe says what the measure is, in the file's words or else in ours.
func (m *measure) describe() string {
	if m.about != "" {
		return m.about
	}
	against := m.against
	if against == sideAncestors {
		against = fmt.Sprintf("the population of generation %d", m.generation)
	}
	switch m.kind {
	case kindFormula:
		return m.formula
	case kindMean, kindDeviation:
		return "the population's " + m.kind + " of " + m.formula
	case kindReply:
		return "the edge of the best reply found to " + against + ": a lower bound"
	case kindSetbacks:
		return "the share of pairs of champions in which the earlier beats the later"
	case kindCircles:
		return "the share of threes of champions that beat each other in a circle"
	}
	return fmt.Sprintf("%s of %s in sampled %s against %s", m.figure, cmp.Or(m.entry, m.subject), m.kind, against)
}

// A column is a number that an arm's runs report: a trait, a measure or a study's figure.
type column struct {
	name, unit, about string
	part              bool // of the whole entry
	unsigned          bool // never below zero
	tracked           bool // through a run, not only at its end
}

func columnNames(columns []column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return names
}
